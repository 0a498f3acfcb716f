#pragma once

#include <string>

#include "compiler/ir/asset.hpp"
#include "runtime/format/views.hpp"

// Expressions, and the texts that hold them, for people to read where there is no play to give them
// values.

namespace cine::cli {

/// A variable's name as expressions have it, which for a Yarn asset's own is `$name`.
std::string_view variable_text(std::string_view name);

/// A node's id in printable form. For one that was generated from Yarn, that is `Title/label`.
std::string node_text(std::string_view id);

/// Writes an expression as an author would, with only the brackets that it needs. What the compiler
/// makes of `plural`, `ordinal` and `select` reads `let $ = … in if … then … else …`. A part that
/// is faulty is `?`.
std::string expression_text(const ir::Asset& asset, wire::ExpressionId id);
std::string expression_text(const wire::AssetView& asset, wire::ExpressionId id);

/// A text without spans or engine tags. A value reads `{gold + 1}`, and a choice among forms
/// `{gold: % coin | % coins}`.
std::string text_with_values(const ir::Asset& asset, wire::TextId id);
std::string text_with_values(const wire::AssetView& asset, wire::TextId id);

/// A member's name, in the same manner.
std::string name_with_values(const ir::Asset& asset, wire::MemberId id);

}  // namespace cine::cli
