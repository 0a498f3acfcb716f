#pragma once

#include "compiler/syntax/builder.hpp"

// RON's tokens: names, numbers, text and characters. Each scanner takes the offset at which its
// token begins, and throws a `SyntaxError` if the token is malformed.

namespace cine::syntax::ron {

/// The end of the plain or raw identifier at `at`; `at` itself if none stands there.
std::size_t name_end(std::string_view text, std::size_t at);

/// An identifier without its `r#`.
std::string_view bare_name(std::string_view spelt);

bool begins_number(std::string_view text, std::size_t at);
Node scan_number(Builder& builder, std::size_t at);

/// Strings and characters, with their raw and byte forms.
bool begins_quoted(std::string_view text, std::size_t at);
Node scan_quoted(Builder& builder, std::size_t at);

}  // namespace cine::syntax::ron
