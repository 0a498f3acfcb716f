#pragma once

#include "compiler/syntax/yarn/cursor.hpp"
#include "compiler/syntax/yarn/faults.hpp"
#include "compiler/syntax/yarn/tree.hpp"

namespace cine::syntax::yarn {

/// Appends the statements on one line of a node's body, with no bodies, and leaves the cursor at
/// the line's comment or its end. The line gets at most one error, and the statement with that
/// error is still appended, so that blocks nest as they were meant to.
void scan_line(Cursor& line, std::vector<Statement>& statements, Faults& faults);

/// Reads what follows `when:`. Throws a `SyntaxError`.
Condition scan_when(Cursor& line);

/// The words that Yarn gives a meaning to at the front of a command.
std::span<const std::string_view> keywords();

}  // namespace cine::syntax::yarn
