#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/syntax/tree_builder.hpp"

// Expressions as they are written in conditions, assignments and marked-up text.
//
//   any        := all ("or" all)*
//   all        := negation ("and" negation)*
//   negation   := "not"* comparison
//   comparison := sum [("==" | "!=" | "<" | "<=" | ">" | ">=") sum]
//   sum        := product (("+" | "-") product)*
//   product    := unary (("*" | "/" | "%") unary)*
//   unary      := "-"* (number | text | "true" | "false" | name | call | "(" any ")")
//   call       := name "(" [any ("," any)*] ")"
//
// Spans are offsets into the text that is parsed, not into its file.

namespace cine::syntax {

struct ExpressionNode {
  enum class Kind : std::uint8_t {
    Bool,
    Int,
    Number,
    Text,
    Name,
    Call,
    Not,
    Negate,
    Binary,
    All,
    Any,
    Member,  ///< A case of a Yarn enumeration. `word` is the enumeration, if it is written.
  };

  Kind kind = Kind::Bool;
  Span span;              ///< It leaves out any brackets around the node itself.
  std::string_view word;  ///< The name, the function's name or the operator, as it is written.
  double number = 0;
  std::string text;  ///< A quoted text, with its escapes resolved; or the name of a case.
  std::vector<ExpressionNode> operands;
};

/// Where a call names its function, or a case its enumeration.
inline Span leading_name(const ExpressionNode& call) {
  return Span::of(call.span.begin, call.span.begin + call.word.size());
}

/// Parses the whole of `text`. Throws a `SyntaxError`.
ExpressionNode parse_expression(std::string_view text);

/// Parses the expression after the `{` at `offset`, and moves `offset` past its `}`. Throws a
/// `SyntaxError`.
ExpressionNode parse_braced_expression(std::string_view text, std::size_t& offset);

/// Removes the next name, number, quoted text, operator or other character from `rest`.
std::string_view take_expression_token(std::string_view& rest);

/// Whether an expression can refer to something by this name.
bool is_expression_name(std::string_view word);

inline constexpr std::string_view kExpressionNameRule =
    "a name begins with a letter or `_`, has no spaces or operators, and is none of `and`, `or`, "
    "`not`, `true` and `false`";

/// A text as an expression writes it, in single quotes.
std::string text_literal(std::string_view text);

struct NameInExpression {
  std::string_view name;  ///< A part of the text.
  bool is_function = false;
};

/// The names in an expression, which need not be well formed.
std::vector<NameInExpression> names_in_expression(std::string_view text);

}  // namespace cine::syntax
