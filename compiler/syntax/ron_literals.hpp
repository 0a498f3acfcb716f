#pragma once

#include "compiler/syntax/tree_builder.hpp"

// RON's tokens: names, numbers, text and characters. Each scanner takes the offset at which its
// token begins, and throws a `SyntaxError` if the token is malformed.

namespace cine::syntax::ron {

/// The end of the plain or raw identifier at `at`; `at` itself if there is none.
std::size_t name_end(std::string_view text, std::size_t at);

/// An identifier without its `r#`.
std::string_view bare_name(std::string_view spelt);

bool begins_number(std::string_view text, std::size_t at);
Node scan_number(TreeBuilder& builder, std::size_t at);

/// A quoted token is a string or a character, in its plain, raw or byte form.
bool begins_quoted(std::string_view text, std::size_t at);
Node scan_quoted(TreeBuilder& builder, std::size_t at);

}  // namespace cine::syntax::ron
