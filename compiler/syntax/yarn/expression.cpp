#include "compiler/syntax/yarn/expression.hpp"

#include <cfloat>
#include <fmt/core.h>

#include "compiler/base/ascii.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/read_number.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/syntax/errors.hpp"

namespace cine::syntax::yarn {
namespace {

using ExpressionKind = ExpressionNode::Kind;

struct Operator {
  std::string_view spelling;
  std::string_view symbol;
  int level = 0;
};

constexpr int kOperandLevel = 5;

// A spelling comes before any that it begins with.
constexpr auto kOperators = std::to_array<Operator>({
    {"and", "&&", 0}, {"&&", "&&", 0}, {"or", "||", 0},  {"||", "||", 0}, {"xor", "^", 0},
    {"^", "^", 0},    {"==", "==", 1}, {"is", "==", 1},  {"eq", "==", 1}, {"!=", "!=", 1},
    {"neq", "!=", 1}, {"<=", "<=", 2}, {"lte", "<=", 2}, {">=", ">=", 2}, {"gte", ">=", 2},
    {"<", "<", 2},    {"lt", "<", 2},  {">", ">", 2},    {"gt", ">", 2},  {"+", "+", 3},
    {"-", "-", 3},    {"*", "*", 4},   {"/", "/", 4},    {"%", "%", 4},
});

class ExpressionParser {
 public:
  explicit ExpressionParser(Cursor& cursor) : cursor_(cursor) {}

  ExpressionNode binary(int level, std::size_t depth) {
    if (level == kOperandLevel) return unary(depth);
    cursor_.skip_spaces();
    const std::size_t begin = cursor_.at;
    ExpressionNode left = binary(level + 1, depth);
    for (bool is_run = false; const Operator* found = take_operator(level);) {
      const ExpressionKind kind = kind_of(*found);
      // A run of `and`, or of `or`, is one node, so that it adds only one level.
      if (!is_run || kind != left.kind) left = above(std::move(left), kind, found->symbol);
      is_run = kind != ExpressionKind::Binary;
      left.operands.push_back(binary(level + 1, depth));
      left.span = cursor_.trimmed(cursor_.since(begin));
    }
    return left;
  }

 private:
  static ExpressionKind kind_of(const Operator& found) {
    if (found.symbol == "&&") return ExpressionKind::All;
    return found.symbol == "||" ? ExpressionKind::Any : ExpressionKind::Binary;
  }

  /// Each node above another is a level of recursion for whatever walks the tree.
  ExpressionNode above(ExpressionNode operand, ExpressionKind kind, std::string_view symbol) {
    constexpr std::size_t kMostOperators = 256;
    if (++operators_ > kMostOperators)
      throw SyntaxError{operand.span,
                        fmt::format("this expression has more than {} operators", kMostOperators),
                        "compute a part of it first, with `<<set>>`", true};
    ExpressionNode node{.kind = kind, .word = symbol};
    node.operands.push_back(std::move(operand));
    return node;
  }

  const Operator* take_operator(int level) {
    cursor_.skip_spaces();
    // A lone `>` at the end is a command that lacks the other.
    if (cursor_.is_done() || cursor_.is_at(">>") || trim(cursor_.rest()) == ">") return nullptr;
    for (const Operator& each : kOperators) {
      if (each.level != level || each.spelling[0] != cursor_.text[cursor_.at]) continue;
      if (is_ascii_letter(each.spelling[0]) ? cursor_.take_word(each.spelling)
                                            : cursor_.take(each.spelling))
        return &each;
    }
    return nullptr;
  }

  ExpressionNode unary(std::size_t depth) {
    cursor_.skip_spaces();
    if (depth >= kMaxDepth)
      throw SyntaxError{cursor_.next_token(), "this expression is nested too deeply", "", true};
    const std::size_t begin = cursor_.at;
    const bool is_negative = cursor_.take("-");
    if (!is_negative && !cursor_.take("!") && !cursor_.take_word("not")) return primary(depth);
    ExpressionNode node =
        above(unary(depth + 1), is_negative ? ExpressionKind::Negate : ExpressionKind::Not,
              is_negative ? "-" : "!");
    node.span = cursor_.trimmed(cursor_.since(begin));
    return node;
  }

  ExpressionNode primary(std::size_t depth) {
    const std::size_t begin = cursor_.at;
    if (cursor_.take("(")) {
      ExpressionNode inner = binary(0, depth + 1);
      if (!cursor_.take(")")) throw cursor_.expected("an operator or `)`");
      return inner;
    }
    if (cursor_.is_at("\"")) return quoted_text();
    if (!cursor_.is_at_end() && is_digit(cursor_.text[begin])) return number();
    if (cursor_.is_at("$")) return variable();
    const Span name = cursor_.take_identifier();
    ExpressionNode node{.span = name, .word = cursor_.spelling(name)};
    node.number = node.word == "true" ? 1 : 0;
    if (node.word == "true" || node.word == "false") return node;
    if (name.size() > 0 && cursor_.take("(")) return call(std::move(node), depth);
    if (cursor_.take(".") && identifier_size(cursor_.rest()) > 0) return member(std::move(node));
    cursor_.at = begin;
    throw cursor_.expected("a value", advice_on_value(node.word));
  }

  std::string advice_on_value(std::string_view word) const {
    if (cursor_.is_at("'")) return "text is written in double quotes";
    if (cursor_.is_at(".")) return "put a digit before the point, as in `0.5`";
    if (cursor_.is_at("{")) return "inside a command such as this, a value has no braces";
    if (same_word(word, "true") || same_word(word, "false")) return "write it in lower case";
    if (word == "null") return "every variable has a value; use `false`, `0` or `\"\"`";
    if (word.empty()) return "";
    return fmt::format("write {} for a variable, or {} for text", quoted(fmt::format("${}", word)),
                       quoted(fmt::format("\"{}\"", word)));
  }

  ExpressionNode variable() {
    const std::size_t begin = cursor_.at++;
    if (identifier_size(cursor_.rest()) == 0) throw cursor_.expected("a name after `$`");
    cursor_.take_identifier();
    const Span span = cursor_.since(begin);
    return {.kind = ExpressionKind::Name, .span = span, .word = cursor_.spelling(span)};
  }

  ExpressionNode member(ExpressionNode node) {
    node.kind = ExpressionKind::Member;
    node.text = cursor_.spelling(cursor_.take_identifier());
    node.span = cursor_.since(node.span.begin);
    return node;
  }

  ExpressionNode call(ExpressionNode node, std::size_t depth) {
    node.kind = ExpressionKind::Call;
    if (!cursor_.take(")")) {
      do {
        node.operands.push_back(binary(0, depth + 1));
      } while (cursor_.take(","));
      if (!cursor_.take(")")) throw cursor_.expected("`,` or `)`");
    }
    node.span = cursor_.since(node.span.begin);
    return node;
  }

  void skip_digits() { cursor_.at = skip_while(cursor_.text, cursor_.at, is_digit); }

  ExpressionNode number() {
    const std::size_t begin = cursor_.at;
    skip_digits();
    if (cursor_.is_at(".") && cursor_.rest().size() > 1 && is_digit(cursor_.rest()[1])) {
      ++cursor_.at;
      skip_digits();
    }
    ExpressionNode node{.kind = ExpressionKind::Number, .span = cursor_.since(begin)};
    const std::string_view digits = cursor_.spelling(node.span);
    const std::from_chars_result result = read_number(digits.data(), digits.data() + digits.size(),
                                                      node.number, std::chars_format::fixed);
    if (result.ec != std::errc{} || node.number > FLT_MAX)
      throw SyntaxError{node.span, "a 32-bit float cannot hold this number", "", true};
    return node;
  }

  ExpressionNode quoted_text() {
    const std::size_t begin = cursor_.at++;
    ExpressionNode node{.kind = ExpressionKind::Text};
    for (; !cursor_.is_at("\""); ++cursor_.at) {
      if (cursor_.is_at_end()) throw unclosed_quote(begin);
      if (cursor_.is_at("\\\\") || cursor_.is_at("\\\"")) {
        ++cursor_.at;
      } else if (cursor_.is_at("\\")) {
        throw SyntaxError{cursor_.next_token(), "in quotes, only `\"` and `\\` can be escaped",
                          "write `\\\\` for the backslash itself"};
      }
      node.text += cursor_.text[cursor_.at];
    }
    ++cursor_.at;
    node.span = cursor_.since(begin);
    return node;
  }

  Cursor& cursor_;
  std::size_t operators_ = 0;
};

}  // namespace

ExpressionNode parse_expression(Cursor& cursor) {
  return ExpressionParser(cursor).binary(0, 0);
}

ExpressionNode parse_braced_expression(std::string_view text, std::size_t& offset) {
  if (text.find('}', offset) == kNowhere) throw unclosed_brace(offset);
  Cursor cursor{text, offset + 1};
  ExpressionNode node = parse_expression(cursor);
  if (!cursor.take("}"))
    throw cursor.expected("an operator or `}`", "write `\\{` for a brace that begins no value");
  offset = cursor.at;
  return node;
}

}  // namespace cine::syntax::yarn
