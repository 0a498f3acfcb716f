#pragma once

#include "cli/pipeline/projects.hpp"

// The Lua files that a project names.

namespace cine::cli {

/// The files that fit the patterns, each once and in order of path. A pattern that fits none is a
/// fault of the project file.
std::vector<const SourceFile*> find_scripts(Files& files, const validate::Game& game,
                                            std::span<const read::Written> patterns,
                                            Diagnostics& faults);

/// Declares the global functions of the project's `scripts`, and reports their syntax errors.
void declare_script_functions(Files& files, Home& home);

}  // namespace cine::cli
