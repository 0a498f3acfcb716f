#pragma once

#include "validate/driver/projects.hpp"

// The Lua files that a project names.

namespace cine::driver {

/// The files that fit the patterns, each once and in order of path. A pattern that fits none is a
/// fault of the project file.
std::vector<const SourceFile*> find_scripts(Files& files, const validate::ProjectIndex& index,
                                            std::span<const read::Written> patterns,
                                            Diagnostics& faults);

/// Declares the global functions of the project's `scripts`, and reports their syntax errors.
void declare_script_functions(Files& files, const ScriptEngine& engine, ProjectState& project);

}  // namespace cine::driver
