#pragma once

#include "compiler/syntax/builder.hpp"

// Telling what went wrong in words that an author can act on, for all three syntaxes.

namespace cine::syntax {

/// The span of the one character at `offset`; empty at the end of the text.
Span character_at(std::string_view text, std::size_t offset);

std::size_t line_start(std::string_view text, std::size_t offset);
std::size_t line_end(std::string_view text, std::size_t offset);

/// What stands at `offset`, for "expected …, found …".
std::string describe_token(std::string_view text, std::size_t offset);

SyntaxError too_deep(std::size_t offset);
SyntaxError unclosed_quote(std::size_t offset);

/// A value ends at `last_end`, and another token begins at `next` with no comma between them.
SyntaxError missing_comma(std::string_view text, std::size_t last_end, std::size_t next);

/// A character that word processors and web pages bring in, such as a curly quote or a no-break
/// space, if one stands at `offset`.
std::optional<SyntaxError> pasted_character(std::string_view text, std::size_t offset);

/// A comma between two digits, at or just before `offset`.
std::optional<SyntaxError> decimal_comma(std::string_view text, std::size_t offset);

/// Blames the bracket at or after `opening`, if the text has more opening brackets than closing
/// ones. A parser only notices lines later, where the author would find nothing wrong.
std::optional<SyntaxError> unclosed_bracket(std::string_view text, std::size_t opening,
                                            std::string_view comment_marker);

/// What other tools leave in a file: merge conflict markers, a Git LFS pointer, or a Markdown
/// fence.
std::optional<SyntaxError> tool_leftover(std::string_view text);

}  // namespace cine::syntax
