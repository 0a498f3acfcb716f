#include <charconv>

#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/read/dialogue/condition_words.hpp"
#include "compiler/read/dialogue/context.hpp"
#include "compiler/source/limits.hpp"

// condition := all ("or" all)*
// all       := term ("and" term)*
// term      := "not"* ("(" condition ")" | flag [comparison integer])

namespace cine::read::dialogue {
namespace {

using wire::Condition;

/// A way out of a test that does not lead anywhere yet.
struct Exit {
  std::uint32_t test;
  Condition wire::Test::*way;
};

/// The loose ends of a part of a condition.
struct Exits {
  std::vector<Exit> if_true;
  std::vector<Exit> if_false;
};

struct Mistake {
  std::string_view token;
  std::string message;
  std::string help;
  bool is_limit = false;
};

class ConditionParser {
 public:
  ConditionParser(DialogueContext& context, const Value& text)
      : context_(context), tests_(context.reader.asset.tests), value_(text), rest_(text.text) {
    advance();
  }

  Condition run() {
    const Condition first = tests_.size();
    const Exits exits = any_of(0);
    if (!token_.empty()) expected("`and` or `or`");
    lead(exits.if_true, wire::kAlways);
    lead(exits.if_false, wire::kNotAtAll);
    return first;
  }

  /// Where a token is in the file, if the text is spelt there as it reads; else the whole value.
  Span span_of(std::string_view token) const {
    const std::string_view spelt = context_.reader.asset.file->spelling(value_.span());
    const std::size_t begin = spelt.find(value_.text);
    if (begin == std::string_view::npos || token.empty()) return value_.span();
    const std::size_t at =
        value_.span().begin + begin + static_cast<std::size_t>(token.data() - value_.text.data());
    return Span::of(at, at + token.size());
  }

 private:
  void advance() { token_ = take_word(rest_); }

  bool take(std::string_view token) {
    if (token_ != token) return false;
    advance();
    return true;
  }

  [[noreturn]] void expected(std::string_view what) const {
    Mistake mistake{token_,
                    fmt::format("expected {} in this condition, found {}", what,
                                token_.empty() ? "its end" : quoted(token_)),
                    ""};
    if (token_.starts_with('&') || same_word(token_, "and"))
      mistake.help = "join two tests with `and`";
    if (token_.starts_with('|') || same_word(token_, "or"))
      mistake.help = "join two tests with `or`";
    if (token_ == "!") mistake.help = "write `not`";
    if (token_ == "=") mistake.help = "compare with `==`";
    throw Mistake(mistake);
  }

  void lead(const std::vector<Exit>& exits, Condition to) {
    for (const Exit& exit : exits) tests_[wire::Id<wire::Section::Tests>{exit.test}].*exit.way = to;
  }

  /// Parts joined by `joint`: the exits `goes_on` of each lead to the next, and the others out.
  template <class Part>
  Exits chain(std::string_view joint, std::vector<Exit> Exits::*goes_on,
              std::vector<Exit> Exits::*leaves, const Part& part) {
    Exits whole = part();
    while (take(joint)) {
      lead(whole.*goes_on, tests_.size());
      Exits next = part();
      whole.*goes_on = std::move(next.*goes_on);
      (whole.*leaves).insert((whole.*leaves).end(), (next.*leaves).begin(), (next.*leaves).end());
    }
    return whole;
  }

  Exits any_of(std::size_t depth) {
    return chain("or", &Exits::if_false, &Exits::if_true, [&] {
      return chain("and", &Exits::if_true, &Exits::if_false, [&] { return term(depth); });
    });
  }

  Exits term(std::size_t depth) {
    bool negated = false;
    while (take("not")) negated = !negated;
    if (depth >= kMaxDepth) throw Mistake{token_, "this condition is nested too deeply", "", true};
    const bool is_bracketed = take("(");
    Exits exits = is_bracketed ? any_of(depth + 1) : comparison();
    if (is_bracketed && !take(")")) expected("`)`");
    if (negated) std::swap(exits.if_true, exits.if_false);
    return exits;
  }

  wire::FlagId flag() {
    if (!is_flag_name(token_)) expected("a flag's name");
    DocumentReader& reader = context_.reader;
    const wire::FlagId id = context_.reader.builder.flag(
        is_ascii(token_) ? token_ : reader.decoder.keep(compose(token_)));
    std::optional<Place>& first_read = reader.asset.flags[id].first_read;
    if (!first_read) first_read = reader.decoder.place(span_of(token_));
    advance();
    return id;
  }

  std::int32_t integer() {
    std::int32_t number = token_ == "true" ? 1 : 0;
    const char* end = token_.data() + token_.size();
    const std::from_chars_result result = std::from_chars(token_.data(), end, number);
    const bool is_word = token_ == "true" || token_ == "false";
    if (!is_word && (result.ec != std::errc{} || result.ptr != end))
      expected("a whole number of 32 bits");
    advance();
    return number;
  }

  /// Every comparison is a test for one range of values, or the opposite of one.
  Exits comparison() {
    wire::Test test{.flag = flag()};
    const std::string_view op = token_;
    bool opposite = true;
    if (take("==") || take("!=")) {
      test.low = test.high = integer();
      opposite = op == "!=";
    } else if (take(">=") || take("<")) {
      test.low = integer();
      test.high = INT32_MAX;
      opposite = op == "<";
    } else if (take("<=") || take(">")) {
      test.low = INT32_MIN;
      test.high = integer();
      opposite = op == ">";
    }
    const std::uint32_t index = tests_.add(test).index;
    Exits exits{{{index, &wire::Test::passed}}, {{index, &wire::Test::failed}}};
    if (opposite) std::swap(exits.if_true, exits.if_false);
    return exits;
  }

  DialogueContext& context_;
  ir::Table<wire::Section::Tests, wire::Test>& tests_;
  const Value& value_;
  std::string_view rest_;
  std::string_view token_;
};

}  // namespace

std::optional<Condition> read_condition(DialogueContext& context, const Value& text) {
  if (text.is_absent()) return wire::kAlways;
  if (!text) return {};
  ConditionParser parser(context, text);
  try {
    return parser.run();
  } catch (const Mistake& mistake) {
    context.reader.decoder
        .at(mistake.is_limit ? rules::kLimit : rules::kBadValue, parser.span_of(mistake.token),
            "{}", mistake.message)
        .help("{}", mistake.help);
    return {};
  }
}

}  // namespace cine::read::dialogue
