#pragma once

#include "cli/lsp/names.hpp"

// Renaming a variable or a function throughout its project. Each function throws a `ResponseError`,
// with the reason, to refuse.

namespace cine::lsp {

[[noreturn]] void refuse_rename(const std::string& reason);

/// Refuses because a file that does not parse may mention the name.
[[noreturn]] void refuse_unparsed(std::string_view path, std::string_view name);

/// The name at an offset, if it can be renamed.
Mention name_to_rename(const AnnotatedTree& tree, std::size_t offset);

/// Every place where `new_name` is to be written, in order of file and place. It refuses a name
/// that is invalid or taken, and a project in which a mention might be missed.
std::vector<Location> places_to_rename(Workspace& workspace, const AnnotatedTree& tree,
                                       const Mention& mention, std::string_view new_name);

}  // namespace cine::lsp
