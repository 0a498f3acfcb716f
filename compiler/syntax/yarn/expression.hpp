#pragma once

#include "compiler/syntax/expression.hpp"
#include "compiler/syntax/yarn/cursor.hpp"

// Yarn's expressions. Each line below binds more tightly than the one before it, so `and` does not
// bind more tightly than `or`, and `not $a == $b` negates `$a` alone.
//
//   and && or || xor ^
//   == is eq != neq
//   < lt <= lte > gt >= gte
//   + -
//   * / %
//   not ! -
//
// In the tree, an operator's `word` is its spelling in symbols, a variable's has its `$`, and every
// number is a `Number`.

namespace cine::syntax::yarn {

/// Parses as much as makes one expression. Throws a `SyntaxError`.
ExpressionNode parse_expression(Cursor& cursor);

/// Parses the expression after the `{` at `offset`, and moves `offset` past its `}`. Throws a
/// `SyntaxError`.
ExpressionNode parse_braced_expression(std::string_view text, std::size_t& offset);

}  // namespace cine::syntax::yarn
