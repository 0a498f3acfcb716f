#include "compiler/syntax/expression.hpp"

#include <cfloat>
#include <fmt/core.h>

#include "compiler/base/ascii.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/read_number.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/syntax/errors.hpp"

namespace cine::syntax {
namespace {

using ExpressionKind = ExpressionNode::Kind;

bool continues_a_name(char32_t point) {
  return is_word_part(point) || point == '.' || point == '-' || point == ':' || point == '/';
}

bool continues_a_number(char32_t point) {
  return is_word_part(point) || point == '.';
}

bool continues_a_comparison(char32_t point) {
  return std::u32string_view(U"<>=!&|").find(point) != std::u32string_view::npos;
}

bool begins_a_name(char32_t point) {
  return is_letter(point) || point == '_';
}

bool is_quote_mark(char32_t point) {
  return point == '"' || point == '\'';
}

/// The size of the quoted text at the front of `rest`; all of `rest` if the quote is not closed.
std::size_t quoted_size(std::string_view rest) {
  std::size_t size = 1;
  while (size < rest.size() && rest[size] != rest[0]) size += rest[size] == '\\' ? 2 : 1;
  return std::min(size + 1, rest.size());
}

class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, std::size_t offset)
      : text_(text), rest_(text.substr(offset)) {
    advance();
  }

  /// Parses up to `terminator`, which is empty for the end of the text.
  ExpressionNode run(std::string_view terminator) {
    ExpressionNode node = any(0);
    if (token_ != terminator) expected(terminator.empty() ? "an operator" : "an operator or `}`");
    return node;
  }

  std::size_t offset() const { return token_span().end; }

 private:
  Span token_span() const { return span_within(text_, token_); }

  void advance() {
    if (!token_.empty()) taken_end_ = token_span().end;
    token_ = take_expression_token(rest_);
  }

  bool take(std::string_view token) {
    if (token_ != token) return false;
    advance();
    return true;
  }

  bool is_at(std::initializer_list<std::string_view> tokens) const {
    return std::ranges::find(tokens, token_) != tokens.end();
  }

  bool is_at_comparison() const { return is_at({"==", "!=", "<", "<=", ">", ">="}); }

  std::string advice() const {
    if (token_.starts_with('&') || same_word(token_, "and")) return "join two tests with `and`";
    if (token_.starts_with('|') || same_word(token_, "or")) return "join two tests with `or`";
    if (token_ == "!") return "write `not`";
    if (token_ == "=") return "compare with `==`";
    if (token_ == "=>" || token_ == "=<") return fmt::format("write `{}=`", token_[1]);
    if (token_ == "===") return "compare with `==`";
    if (token_ == "<>" || token_ == "!==") return "compare with `!=`";
    if (token_.starts_with('.')) return "put a digit before the point, as in `0.5`";
    if (token_ == "$") return "write the name without `$`";
    const std::optional<SyntaxError> pasted = pasted_character(token_, 0);
    return pasted ? pasted->message : "";
  }

  [[noreturn]] void expected(std::string_view what) const {
    throw SyntaxError{token_span(),
                      fmt::format("expected {} in this expression, found {}", what,
                                  token_.empty() ? "its end" : quoted(token_)),
                      advice()};
  }

  /// Each level is a level of recursion for whatever walks the tree.
  void check_depth(std::size_t depth) const {
    if (depth >= kMaxDepth)
      throw SyntaxError{token_span(), "this expression is nested too deeply", "", true};
  }

  /// The node reaches from `begin` to the last token that was taken.
  ExpressionNode unary_node(ExpressionKind kind, Span begin, ExpressionNode operand) const {
    ExpressionNode node{.kind = kind, .span = {begin.begin, taken_end_}};
    node.operands.push_back(std::move(operand));
    return node;
  }

  using Level = ExpressionNode (ExpressionParser::*)(std::size_t depth);

  ExpressionNode list(ExpressionKind kind, std::string_view word, Level operand,
                      std::size_t depth) {
    const Span begin = token_span();
    ExpressionNode first = (this->*operand)(depth);
    if (token_ != word) return first;
    ExpressionNode node = unary_node(kind, begin, std::move(first));
    node.word = token_;
    while (take(word)) node.operands.push_back((this->*operand)(depth));
    node.span.end = taken_end_;
    return node;
  }

  /// Takes the operator that is next, and its right operand.
  ExpressionNode binary(Span begin, ExpressionNode left, Level operand, std::size_t depth) {
    ExpressionNode node = unary_node(ExpressionKind::Binary, begin, std::move(left));
    node.word = token_;
    advance();
    node.operands.push_back((this->*operand)(depth));
    node.span.end = taken_end_;
    return node;
  }

  ExpressionNode any(std::size_t depth) {
    check_depth(depth);
    return list(ExpressionKind::Any, "or", &ExpressionParser::all, depth);
  }

  ExpressionNode all(std::size_t depth) {
    return list(ExpressionKind::All, "and", &ExpressionParser::negation, depth);
  }

  ExpressionNode negation(std::size_t depth) {
    const Span begin = token_span();
    std::size_t count = 0;
    while (take("not")) ++count;
    ExpressionNode node = comparison(depth);
    if (count > 0) node = unary_node(ExpressionKind::Not, begin, std::move(node));
    if (count > 0 && count % 2 == 0) node = unary_node(ExpressionKind::Not, begin, std::move(node));
    return node;
  }

  ExpressionNode comparison(std::size_t depth) {
    const Span begin = token_span();
    ExpressionNode node = sum(depth);
    if (is_at_comparison()) node = binary(begin, std::move(node), &ExpressionParser::sum, depth);
    if (is_at_comparison())
      throw SyntaxError{token_span(), "one comparison cannot follow another",
                        "join two tests with `and`"};
    return node;
  }

  ExpressionNode sum(std::size_t depth) {
    return chain({"+", "-"}, &ExpressionParser::product, depth);
  }

  ExpressionNode product(std::size_t depth) {
    return chain({"*", "/", "%"}, &ExpressionParser::unary, depth);
  }

  ExpressionNode chain(std::initializer_list<std::string_view> operators, Level operand,
                       std::size_t depth) {
    const Span begin = token_span();
    ExpressionNode node = (this->*operand)(depth);
    while (is_at(operators)) {
      count_operator();
      node = binary(begin, std::move(node), operand, depth);
    }
    return node;
  }

  /// A chain of operators is as deep as it is long, so all those of an expression are counted.
  void count_operator() {
    constexpr std::size_t kMostOperators = 256;
    if (++operators_ > kMostOperators)
      throw SyntaxError{
          token_span(),
          fmt::format("this expression has more than {} arithmetic operators", kMostOperators),
          "compute a part of it first, with `Set`", true};
  }

  ExpressionNode unary(std::size_t depth) {
    const Span begin = token_span();
    if (!take("-")) return primary(depth);
    check_depth(depth + 1);
    if (!token_.empty() && is_digit(token_[0])) return number(begin, -1);
    return unary_node(ExpressionKind::Negate, begin, unary(depth + 1));
  }

  ExpressionNode primary(std::size_t depth) {
    ExpressionNode node{.span = token_span(), .word = token_};
    if (!token_.empty() && is_digit(token_[0])) return number(node.span, 1);
    if (!token_.empty() && is_quote_mark(static_cast<char32_t>(token_[0]))) return quoted_text();
    if (take("(")) {
      node = any(depth + 1);
      if (!take(")")) expected("`)`");
      return node;
    }
    node.number = token_ == "true" ? 1 : 0;
    if (take("true") || take("false")) return node;
    if (!is_expression_name(token_)) expected("a name or a value");
    node.kind = ExpressionKind::Name;
    advance();
    if (take("(")) read_arguments(node, depth);
    return node;
  }

  void read_arguments(ExpressionNode& call, std::size_t depth) {
    call.kind = ExpressionKind::Call;
    if (token_ != ")") {
      do {
        call.operands.push_back(any(depth + 1));
      } while (take(","));
    }
    call.span.end = token_span().end;
    if (!take(")")) expected("`,` or `)`");
  }

  ExpressionNode number(Span begin, double sign) {
    const bool is_whole = token_.find('.') == kNowhere;
    ExpressionNode node{.kind = is_whole ? ExpressionKind::Int : ExpressionKind::Number,
                        .span = {begin.begin, token_span().end}};
    const char* end = token_.data() + token_.size();
    const std::from_chars_result result =
        read_number(token_.data(), end, node.number, std::chars_format::fixed);
    if (result.ptr != end) expected("a number");
    node.number *= sign;
    const bool fits =
        result.ec == std::errc{} && (is_whole ? node.number >= INT32_MIN && node.number <= INT32_MAX
                                              : std::abs(node.number) <= FLT_MAX);
    if (!fits)
      expected(is_whole ? "a whole number of 32 bits" : "a number that a 32-bit float can hold");
    advance();
    return node;
  }

  ExpressionNode quoted_text() {
    ExpressionNode node{.kind = ExpressionKind::Text, .span = token_span()};
    std::size_t at = 1;
    for (; at < token_.size() && token_[at] != token_[0]; ++at) {
      const bool is_escape =
          token_[at] == '\\' && token_.substr(at + 1, 1).find_first_of("\\'\"") == 0;
      node.text += token_[is_escape ? ++at : at];
    }
    if (at == token_.size()) throw unclosed_quote(node.span.begin);
    advance();
    return node;
  }

  std::string_view text_;
  std::string_view rest_;
  std::string_view token_;
  std::uint32_t taken_end_ = 0;  ///< Where the token before `token_` ends.
  std::size_t operators_ = 0;
};

}  // namespace

std::string_view take_expression_token(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t\n"), rest.size()));
  const CodePoint first = code_point_at(rest, 0);
  bool (*continues)(char32_t) = nullptr;
  if (continues_a_comparison(first.value)) continues = continues_a_comparison;
  if (continues_a_number(first.value)) continues = continues_a_number;
  if (begins_a_name(first.value)) continues = continues_a_name;
  std::size_t size = is_quote_mark(first.value) ? quoted_size(rest) : first.bytes;
  while (continues != nullptr && continues(code_point_at(rest, size).value))
    size += code_point_at(rest, size).bytes;
  const std::string_view token = rest.substr(0, size);
  rest.remove_prefix(size);
  return token;
}

ExpressionNode parse_expression(std::string_view text) {
  return ExpressionParser(text, 0).run("");
}

ExpressionNode parse_braced_expression(std::string_view text, std::size_t& offset) {
  if (text.find('}', offset) == kNowhere) throw unclosed_brace(offset);
  ExpressionParser parser(text, offset + 1);
  ExpressionNode node = parser.run("}");
  offset = parser.offset();
  return node;
}

bool is_expression_name(std::string_view word) {
  static constexpr auto kReserved =
      std::to_array<std::string_view>({"and", "or", "not", "true", "false"});
  std::string_view rest = word;
  return begins_a_name(code_point_at(word, 0).value) && take_expression_token(rest) == word &&
         std::ranges::count(kReserved, word) == 0;
}

std::string text_literal(std::string_view text) {
  std::string literal = "'";
  for (const char letter : text) {
    if (letter == '\'' || letter == '\\') literal += '\\';
    literal += letter;
  }
  return literal + '\'';
}

std::vector<NameInExpression> names_in_expression(std::string_view text) {
  std::vector<NameInExpression> names;
  for (std::string_view token = take_expression_token(text); !token.empty();) {
    const std::string_view next = take_expression_token(text);
    if (is_expression_name(token)) names.push_back({token, next == "("});
    token = next;
  }
  return names;
}

}  // namespace cine::syntax
