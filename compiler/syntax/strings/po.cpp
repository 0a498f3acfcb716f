#include "compiler/syntax/strings/po.hpp"

#include <charconv>

#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/syntax/errors.hpp"

namespace cine::syntax {
namespace {

constexpr std::string_view kEscapeLetters = "\"\\ntrabfv";
constexpr std::string_view kEscapedCharacters = "\"\\\n\t\r\a\b\f\v";

bool has_fuzzy_flag(std::string_view flags) {
  while (!flags.empty()) {
    if (trim(take_until(flags, ',')) == "fuzzy") return true;
  }
  return false;
}

std::string_view language_in(std::string_view header) {
  while (!header.empty()) {
    std::string_view field = take_until(header, '\n');
    if (take_until(field, ':') == "Language") return trim(field);
  }
  return {};
}

class PoParser {
 public:
  PoParser(Reporter& report, Arena& strings)
      : report_(report), text_(report.file().text), strings_(strings) {}

  std::vector<StringEntry> run() {
    for (std::string_view rest = text_; !rest.empty();) {
      try {
        read_line(trim(take_until(rest, '\n')));
        if (rest.empty()) end_entry();
      } catch (const SyntaxError& error) {
        report_error(report_, error);
        while (!trim(take_until(rest, '\n')).empty()) continue;
        reset();
      }
    }
    return std::move(entries_);
  }

 private:
  /// The parts of an entry, in the order in which they come.
  enum class Part : std::uint8_t { Comments, Context, Id, PluralId, Text, LaterPlural };

  Span span_of(std::string_view part) const { return span_within(text_, part); }

  void reset() {
    entry_ = {};
    part_ = Part::Comments;
    is_joined_ = false;
  }

  void read_line(std::string_view line) {
    if (line.empty()) return;
    const bool is_obsolete = line.starts_with("#~") && !line.starts_with("#~|") && line.size() > 2;
    std::string_view rest = is_obsolete ? trim(line.substr(2)) : line;
    if (rest.starts_with('#')) {
      if (part_ != Part::Comments) end_entry();
      if (rest.starts_with("#,") && has_fuzzy_flag(rest.substr(2))) entry_.needs_review = true;
    } else {
      if (!rest.starts_with('"')) begin_part(rest);
      add_string(rest, line);
      entry_.is_obsolete = is_obsolete;
    }
    entry_.span = {entry_.span.size() > 0 ? entry_.span.begin : span_of(line).begin,
                   span_of(line).end};
  }

  Part part_named(std::string_view keyword) const {
    if (keyword == "msgctxt") return Part::Context;
    if (keyword == "msgid") return Part::Id;
    if (keyword == "msgstr" || keyword == "msgstr[0]") return Part::Text;
    if (keyword == "msgid_plural") return Part::PluralId;
    if (keyword.starts_with("msgstr[")) return Part::LaterPlural;
    throw SyntaxError{span_of(keyword), "expected `msgctxt`, `msgid` or `msgstr`",
                      "each line of a long text needs its own double quotes"};
  }

  /// Takes the keyword from the front of `rest`.
  void begin_part(std::string_view& rest) {
    const auto is_in_keyword = [](char each) { return each != ' ' && each != '\t' && each != '"'; };
    const std::string_view keyword = rest.substr(0, skip_while(rest, 0, is_in_keyword));
    const Part next = part_named(keyword);
    if (next <= Part::Id && part_ >= Part::Id) end_entry();
    if ((next <= part_ && next != Part::LaterPlural) || (next > Part::Id && part_ < Part::Id))
      throw SyntaxError{span_of(keyword), "this is out of place",
                        "an entry has a `msgctxt`, a `msgid` and a `msgstr`, in that order"};
    end_part();
    part_ = next;
    value_ = {};
    value_span_ = {};
    rest = trim(rest.substr(keyword.size()));
  }

  void add_string(std::string_view quoted, std::string_view line) {
    if (part_ == Part::Comments)
      throw SyntaxError{span_of(line), "this text follows no `msgid` or `msgstr`", ""};
    if (quoted.size() < 2 || !quoted.starts_with('"') || !quoted.ends_with('"'))
      throw SyntaxError{span_of(line), "this needs a text in double quotes",
                        "end the text with `\"`, on the same line"};
    const std::string_view inside = quoted.substr(1, quoted.size() - 2);
    const bool is_first = value_span_.size() == 0;
    value_span_ = {is_first ? span_of(quoted).begin : value_span_.begin, span_of(quoted).end};
    if (is_first && inside.find('\\') == kNowhere && inside.find('"') == kNowhere) {
      value_ = inside;
      return;
    }
    if (!is_joined_) joined_ = value_;
    is_joined_ = true;
    append_unescaped(inside);
  }

  void append_unescaped(std::string_view rest) {
    while (!rest.empty()) {
      if (rest[0] == '"')
        throw SyntaxError{span_of(rest.substr(0, 1)), "this quote ends the text too early",
                          "write `\\\"` for the sign itself"};
      const bool is_escape = rest[0] == '\\';
      joined_ += is_escape ? take_escape(rest) : rest[0];
      if (!is_escape) rest.remove_prefix(1);
    }
  }

  char take_escape(std::string_view& rest) const {
    const std::size_t letter = rest.size() > 1 ? kEscapeLetters.find(rest[1]) : kNowhere;
    if (letter != kNowhere) {
      rest.remove_prefix(2);
      return kEscapedCharacters[letter];
    }
    const bool is_hex = rest.substr(1).starts_with('x');
    const std::string_view digits = rest.substr(is_hex ? 2 : 1, is_hex ? 2 : 3);
    unsigned char byte = 0;
    const char* end =
        std::from_chars(digits.data(), digits.data() + digits.size(), byte, is_hex ? 16 : 8).ptr;
    if (byte == 0)
      throw SyntaxError{span_of(first_code_points(rest, 2)), "this is not one of PO's escapes",
                        "write `\\\\` for the backslash itself"};
    rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
    return static_cast<char>(byte);
  }

  void end_part() {
    if (is_joined_ && find_invalid_utf8(joined_) != kNowhere)
      throw SyntaxError{value_span_, "the escapes of this text do not make UTF-8",
                        "write the characters themselves"};
    if (is_joined_) value_ = strings_.copy(joined_);
    is_joined_ = false;
    if (part_ == Part::Id) entry_.source = value_;
    if (part_ == Part::Context) std::tie(entry_.key, entry_.key_span) = {value_, value_span_};
    if (part_ == Part::Text) std::tie(entry_.text, entry_.text_span) = {value_, value_span_};
  }

  void end_entry() {
    if (part_ != Part::Comments && part_ < Part::Text)
      throw SyntaxError{value_span_, "this entry has no `msgstr`",
                        "add one after its `msgid`; it may be `\"\"`"};
    end_part();
    if (entry_.key.empty() && entry_.source.empty()) entry_.language = language_in(entry_.text);
    if (entry_.span.size() > 0) entries_.push_back(entry_);
    reset();
  }

  Reporter& report_;
  std::string_view text_;
  Arena& strings_;
  std::vector<StringEntry> entries_;

  StringEntry entry_;
  Part part_ = Part::Comments;
  Span value_span_;
  std::string_view value_;  ///< The text of the current part, unless it `is_joined_`.
  std::string joined_;
  bool is_joined_ = false;
};

}  // namespace

std::vector<StringEntry> parse_po(Reporter& report, Arena& strings) {
  return PoParser(report, strings).run();
}

std::string po_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char byte : text) {
    if (const std::size_t escaped = kEscapedCharacters.find(byte); escaped != kNowhere) {
      quoted += {'\\', kEscapeLetters[escaped]};
    } else if (static_cast<unsigned char>(byte) < ' ') {
      quoted += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
    } else {
      quoted += byte;
    }
  }
  return quoted + '"';
}

}  // namespace cine::syntax
