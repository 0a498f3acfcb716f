#pragma once

#include "compiler/syntax/yarn/cursor.hpp"
#include "compiler/syntax/yarn/faults.hpp"

namespace cine::syntax::yarn {

/// Warns of a line of text that was probably meant as a command.
void warn_if_meant_as_command(const Cursor& line, Span text, Faults& faults);

/// Warns of a line of text that begins with something like `->`, or with an indent that Yarn does
/// not count.
void warn_if_meant_as_option(const Cursor& line, Span text, Faults& faults);

/// Warns of a tag such as `#5`, which was probably meant as text.
void warn_of_number_tags(const Cursor& line, std::span<const Span> tags, Faults& faults);

/// Warns of a line of text that follows a command on the same line.
void warn_of_text_after_command(const Cursor& line, Span text, Faults& faults);

}  // namespace cine::syntax::yarn
