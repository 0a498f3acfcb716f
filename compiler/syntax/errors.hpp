#pragma once

#include "compiler/diagnostics/diagnostic.hpp"
#include "compiler/syntax/tree_builder.hpp"

// The syntax errors that several parsers share, worded so that an author can act on them.

namespace cine::syntax {

/// The span of the one character at `offset`; empty at the end of the text.
Span character_at(std::string_view text, std::size_t offset);

std::size_t line_start(std::string_view text, std::size_t offset);
std::size_t line_end(std::string_view text, std::size_t offset);

/// Describes the token at `offset`, for "expected …, found …".
std::string describe_token(std::string_view text, std::size_t offset);

SyntaxError too_deep(std::size_t offset);
SyntaxError unclosed_quote(std::size_t offset);
SyntaxError unclosed_brace(std::size_t offset);

/// The error for a value that ends at `last_end`, when another token begins at `next` with no comma
/// between them.
SyntaxError missing_comma(std::string_view text, std::size_t last_end, std::size_t next);

/// An error if the character at `offset` is one that word processors and web pages bring in, such
/// as a curly quote or a no-break space.
std::optional<SyntaxError> pasted_character(std::string_view text, std::size_t offset);

/// An error if there is a comma between two digits, at or just before `offset`.
std::optional<SyntaxError> decimal_comma(std::string_view text, std::size_t offset);

/// Blames the bracket at or after `opening`, if the text has more opening brackets than closing
/// ones. A parser only notices lines later, where the author would find nothing wrong.
std::optional<SyntaxError> unclosed_bracket(std::string_view text, std::size_t opening,
                                            std::string_view comment_marker);

/// An error if another tool has left something in the file: merge conflict markers, a Git LFS
/// pointer, or a Markdown fence.
std::optional<SyntaxError> find_tool_artifact(std::string_view text);

/// Reports an error under `rule`, or under `limit` if it is one of cine's limits.
Reporter::Builder report_error(Reporter& report, const Rule& rule, const Place& place,
                               const SyntaxError& error);

/// Reports an error at its own span, under `syntax` or `limit`.
Reporter::Builder report_error(Reporter& report, const SyntaxError& error,
                               const Subject& subject = {});

/// Reports why a file is not text. `begin` is where that file begins in the reporter's.
Reporter::Builder report_text_fault(Reporter& report, const TextFault& fault,
                                    std::uint32_t begin = 0);

}  // namespace cine::syntax
