#include <cmath>

#include "compiler/base/numbers.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/schema/decoder.hpp"
#include "compiler/schema/scalars.hpp"
#include "compiler/syntax/errors.hpp"

// Decoding one node against one type.

namespace cine::schema {
namespace {

using syntax::Node;
using syntax::Shape;
using Held = Value::Held;

bool contains(const Interval& range, double number) {
  return (range.excludes_low ? number > range.low : number >= range.low) &&
         (range.excludes_high ? number < range.high : number <= range.high);
}

std::string describe(const Interval& range) {
  if (range.low == -kUnbounded) return "";
  const std::string low = decimal(range.low);
  if (range.high == kUnbounded)
    return range.excludes_low ? " above " + low : " of " + low + " or more";
  if (range.excludes_low) {
    return fmt::format(" above {} and {} {}", low, range.excludes_high ? "below" : "at most",
                       decimal(range.high));
  }
  return fmt::format(" from {} to {}", low, decimal(range.high));
}

std::string with_lf_line_ends(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\r' && text.substr(at + 1).starts_with('\n')) continue;
    result += text[at] == '\r' ? '\n' : text[at];
  }
  return result;
}

std::string describe_form(const Type& type) {
  switch (type.form) {
    case Form::Text: return "text";
    case Form::Name: return "a name";
    case Form::Path: return "a path";
    case Form::Id: return "a name or a whole number";
    case Form::Label: return "a name or a number";
    case Form::Scalar: return "a number, text, `true` or `false`";
    case Form::Word: return quoted_list(type.words);
    case Form::Flag:
      return type.words.empty() ? "`true` or `false`"
                                : "`true`, `false` or " + quoted_list(type.words);
    case Form::Number: return "a number" + describe(type.range);
    case Form::Integer:
      return "a whole number" +
             (type.range.low == INT32_MIN ? " of 32 bits" : describe(type.range));
    case Form::FlagOrInteger: return "`true`, `false` or a whole number of 32 bits";
    case Form::Numbers: return quoted(type.noun);
    case Form::Target: return "a cast member, a mark, " + quoted(type.noun);
    case Form::List: return "a list";
    case Form::Map:
    case Form::Record: return "a mapping";
    case Form::Variant: return fmt::format("a known {}", type.noun);
    case Form::Anything: break;
  }
  return "anything";
}

}  // namespace

std::string describe(const Type& type) {
  return describe_form(type) + (type.nullable ? " or null" : "");
}

/// Each step returns whether the value is good, and has reported it if not.
class Decoder::ValueDecoder {
 public:
  /// It fills in `value`, which must have its node. The name of a field is only put in backticks if
  /// a message needs it.
  ValueDecoder(Decoder& decoder, Value& value, const Type& type, std::string_view what,
               bool is_field)
      : decoder_(decoder),
        node_(*value.node),
        type_(type),
        what_(what),
        is_field_(is_field),
        value_(value) {}

  void run() {
    value_.type = &type_;
    if (type_.nullable && node_.is_null()) {
      value_.state = Value::State::Null;
    } else if (decode()) {
      value_.state = Value::State::Good;
    } else {
      value_ = {.state = Value::State::Faulty, .type = &type_, .node = &node_, .key = value_.key};
    }
  }

 private:
  bool decode() {
    if (node_.is_null() && type_.form != Form::Anything) return refuse_null();
    switch (type_.form) {
      case Form::Text:
      case Form::Name:
      case Form::Path: return text();
      case Form::Id: return node_.shape == Shape::Number ? numbered_id() : text();
      case Form::Label:
        return node_.is_container() || node_.shape == Shape::Other ? refuse() : take_text();
      case Form::Scalar: return scalar();
      case Form::Word: return word();
      case Form::Flag: return flag() || (type_.words.empty() ? refuse() : word());
      case Form::Number:
      case Form::Integer: return number();
      case Form::FlagOrInteger: return flag() || number();
      case Form::Numbers: return numbers();
      case Form::Target: return node_.shape == Shape::List ? numbers() : text();
      case Form::List: return list();
      case Form::Map: return is_map() || refuse();
      case Form::Record:
      case Form::Variant:
      case Form::Anything: break;
    }
    return true;
  }

  std::string what() const { return is_field_ ? quoted(what_) : std::string(what_); }
  std::string_view source() const { return decoder_.report_.file().text; }

  Reporter::Builder report_mismatch() {
    // An empty YAML value has no width of its own, so its colon takes the blame.
    Span span = node_.span;
    if (span.size() == 0 && span.begin > 0) --span.begin;
    return decoder_.at(rules::kBadValue, span, "{} must be {}, not {}", what(), describe(type_),
                       describe(node_));
  }

  bool refuse() {
    report_mismatch();
    return false;
  }

  /// The `#` of a comment that follows at once and looks like part of the value, or `npos`.
  std::size_t hash_after() const {
    const std::size_t next = source().find_first_not_of(" \t", node_.span.end);
    if (next == kNowhere || source()[next] != '#' || next + 1 == source().size()) return kNowhere;
    const char after = source()[next + 1];
    return is_white_space(static_cast<char32_t>(after)) || after == '#' ? kNowhere : next;
  }

  bool refuse_null() {
    Reporter::Builder fault = report_mismatch();
    if (node_.span.size() == 0 && hash_after() != kNowhere) {
      fault.help("`#` begins a comment; put the value in quotes");
    } else if (node_.shape == Shape::Plain && type_.form == Form::Text) {
      fault.help("put it in quotes if that is the text");
    }
    return false;
  }

  bool text() {
    if (node_.shape == Shape::Text || node_.shape == Shape::Plain) return take_text();
    Reporter::Builder fault = report_mismatch();
    const bool looks_like_text =
        node_.is_container() && node_.text.empty() && node_.child_count <= 2;
    if (!node_.is_container() || (looks_like_text && type_.form == Form::Text)) {
      fault.help("put it in double quotes");
    }
    return false;
  }

  bool take_text() {
    std::string_view text = node_.text;
    if (text.find('\0') != kNowhere) {
      decoder_.at(rules::kBadValue, node_.span, "{} cannot hold a NUL character", what());
      return false;
    }
    if (text.find('\r') != kNowhere) text = decoder_.keep(with_lf_line_ends(text));
    const bool is_name =
        type_.form == Form::Name || type_.form == Form::Id || type_.form == Form::Target;
    if (is_name && !is_ascii(text)) {
      if (!check_pasted_characters(text)) return false;
      text = decoder_.keep(compose(text));
    }
    if (type_.form == Form::Path && text.find('\\') != kNowhere) {
      text = decoder_.keep(paths::with_forward_slashes(text));
    }
    value_.text = text;
    if (node_.shape != Shape::Plain) return true;
    if (type_.form == Form::Id && is_numbered(text)) value_.held = Held::Number;
    if (value_.held == Held::Text) check_unquoted();
    return true;
  }

  /// Refuses a name with an invisible character or a curly quote. It would look like another name,
  /// and the error would otherwise appear wherever that one is used.
  bool check_pasted_characters(std::string_view name) {
    for (std::size_t at = 0; at < name.size(); at += code_point_at(name, at).bytes) {
      const CodePoint point = code_point_at(name, at);
      const bool is_at_edge = at == 0 || at + point.bytes == name.size();
      const bool is_unseen = point.value == 0x200B || point.value == 0x2060 ||
                             point.value == 0xFEFF ||
                             (is_at_edge && point.value >= 0xA0 && is_white_space(point.value));
      const bool is_quote = at == 0 && node_.shape == Shape::Plain &&
                            (point.value == 0x2018 || point.value == 0x201C);
      if (!is_unseen && !is_quote) continue;
      const syntax::SyntaxError error = *syntax::pasted_character(name, at);
      decoder_.at(rules::kBadValue, node_.span, "in {}, {}", what(), error.message)
          .help("{}", error.help);
      return false;
    }
    return true;
  }

  void check_unquoted() {
    if (const std::size_t hash = hash_after(); hash != kNowhere) {
      const Span lost = Span::of(hash, syntax::line_end(source(), hash));
      decoder_
          .at(rules::kTextCutShort, lost, "{} ends before this `#`, which begins a comment", what())
          .help("put the whole text in quotes, or a space after the `#` if it is a comment");
    }
  }

  bool numbered_id() {
    const double number = as_number(&node_).value_or(-1);
    if (number < 0 || number >= 1e15 || number != std::floor(number)) return refuse();
    value_.held = Held::Number;
    value_.text = is_numbered(node_.text) ? node_.text : decoder_.keep(decimal(number));
    return true;
  }

  bool scalar() {
    const bool is_bool = node_.shape == Shape::Bool || same_word(node_.text, "true") ||
                         same_word(node_.text, "false");
    if (is_bool && flag()) return true;
    return as_number(&node_) ? number() : text();
  }

  bool word() {
    if (!node_.is_textual()) return refuse();
    std::string_view typed = node_.text;
    for (const Synonym& synonym : type_.synonyms) {
      if (same_word(synonym.spelling, typed)) typed = synonym.means;
    }
    for (std::size_t index = 0; index < type_.words.size(); ++index) {
      if (!same_word(type_.words[index], typed)) continue;
      value_.text = type_.words[index];
      value_.numbers[0] = static_cast<double>(index);
      return true;
    }
    decoder_.at(rules::kBadValue, node_.span, "{} is not a known {}", quoted(typed), type_.noun)
        .suggest(typed, type_.words, "choices");
    return false;
  }

  bool flag() {
    const std::optional<bool> flag = as_flag(node_);
    if (!flag) return false;
    value_.held = Held::Flag;
    value_.numbers[0] = *flag ? 1 : 0;
    return true;
  }

  bool refuse_as_number() {
    const std::optional<NumberError> error = explain_number(node_);
    if (!error) return refuse();
    decoder_
        .at(rules::kBadValue, node_.span, "{} must be a number, but {} {}", what(),
            quoted(node_.text), error->cause)
        .help("{}", error->help);
    return false;
  }

  bool number() {
    double number = 0;
    if (!read_as_number(node_, number)) return refuse_as_number();
    const std::string_view spelt = decoder_.report_.file().spelling(node_.span);
    const bool must_be_whole = type_.form == Form::Integer || type_.form == Form::FlagOrInteger;
    if (!std::isfinite(number)) {
      decoder_.at(rules::kBadValue, node_.span, "{} must be finite, not {}", what(), quoted(spelt));
    } else if (!contains(type_.range, number) || (must_be_whole && number != std::floor(number))) {
      decoder_.at(rules::kBadValue, node_.span, "{} must be {}, not {}", what(), describe(type_),
                  shortened(spelt));
    } else if (std::abs(number) > type_.ceiling.most) {
      decoder_.at(rules::kLimit, node_.span, "{} goes past the limit of {}", what(),
                  type_.ceiling.words);
    } else {
      value_.held = Held::Number;
      value_.numbers[0] = number;
      return true;
    }
    return false;
  }

  /// How many commas are between digits, in a list where others have a space after them.
  std::size_t likely_decimal_commas() const {
    const std::span<const Node> items = node_.items();
    std::size_t tight = 0;
    for (std::size_t index = 1; index < items.size(); ++index) {
      const Span before = items[index - 1].span;
      const bool is_whole =
          items[index - 1].text.find('.') == kNowhere && items[index].text.find('.') == kNowhere;
      if (is_whole && before.end + 1 == items[index].span.begin &&
          syntax::decimal_comma(source(), before.end))
        ++tight;
    }
    return tight > 0 && decoder_.report_.file().spelling(node_.span).find(", ") != kNowhere ? tight
                                                                                            : 0;
  }

  bool numbers() {
    if (node_.shape != Shape::List) return refuse();
    const std::span<const Node> items = node_.items();
    for (std::size_t index = 0; index < std::min(items.size(), value_.numbers.size()); ++index) {
      Value item{.node = &items[index]};
      ValueDecoder(decoder_, item, *type_.item, what_, is_field_).run();
      if (!item) return false;
      value_.numbers[index] = item.number();
    }
    if (items.size() < type_.least || items.size() > type_.most) {
      Reporter::Builder fault =
          decoder_.at(rules::kBadValue, node_.span, "{} must be {}, but has {}", what(),
                      quoted(type_.noun), counted(items.size(), "number"));
      if (likely_decimal_commas() > 0)
        fault.help("a decimal comma splits a number in two: write it with a point");
      return false;
    }
    if (const std::size_t commas = items.size() > type_.least ? likely_decimal_commas() : 0;
        commas > 0 && items.size() - commas >= type_.least) {
      decoder_
          .at(rules::kDecimalComma, node_.span,
              "{} is read as {}, but one of its commas may be a decimal comma", what(),
              counted(items.size(), "number"))
          .help("write a fraction with a point, or else put a space after the comma");
    }
    value_.held = Held::Numbers;
    value_.count = static_cast<std::uint8_t>(items.size());
    return true;
  }

  bool list() {
    if (node_.shape != Shape::List) return refuse();
    value_.held = Held::Container;
    if (node_.child_count >= type_.least) return true;
    decoder_
        .at(rules::kBadValue, node_.span, "{} needs at least {}, but has {}", what(),
            counted(type_.least, "item"), node_.child_count)
        .also(node_.child_count > 0 ? type_.help_if_short : "");
    return false;
  }

  /// RON's `()` is as empty as `{}`.
  bool is_map() {
    value_.held = Held::Container;
    const bool is_unit = node_.shape == Shape::List && node_.child_count == 0;
    return node_.shape == Shape::Map || (is_unit && source()[node_.span.begin] == '(');
  }

  Decoder& decoder_;
  const Node& node_;
  const Type& type_;
  std::string_view what_;
  bool is_field_;
  Value& value_;
};

Value Decoder::value(const Node& node, const Type& type, std::string_view what) {
  Value decoded{.node = &node};
  ValueDecoder(*this, decoded, type, what, false).run();
  return decoded;
}

void Decoder::decode_field(Value& value, const Field& field) {
  ValueDecoder(*this, value, *field.type, field.name, true).run();
}

Value Decoder::key(const Node& map, std::size_t entry) {
  Node name = map.key(entry);
  // Keys are names however they are written, even `null` or a bare RON identifier.
  if (name.is_textual()) name.shape = Shape::Text;
  Value decoded = value(name, types::kName, "this key");
  decoded.node = &map.key(entry);
  return decoded;
}

}  // namespace cine::schema
