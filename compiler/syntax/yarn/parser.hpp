#pragma once

#include "compiler/diagnostics/diagnostic.hpp"
#include "compiler/syntax/yarn/tree.hpp"

namespace cine::syntax::yarn {

inline constexpr std::string_view kScriptExtension = ".yarn";
inline constexpr std::string_view kProjectExtension = ".yarnproject";

bool is_script_path(std::string_view path);
bool is_project_path(std::string_view path);

/// Parses the reporter's file, or each of its parts that is a `.yarn` file. It recovers from every
/// error, so the tree has whatever could be made out.
Script parse(Reporter& report);

}  // namespace cine::syntax::yarn
