#pragma once

#include "compiler/read/yarn/project_file.hpp"
#include "validate/driver/find.hpp"

namespace cine::driver {

/// How to read a script that was named, and that no `.yarnproject` selects.
enum class NamedScript : std::uint8_t { Alone, WithItsFolder };

/// Replaces the `.yarn` and `.yarnproject` files among the inputs with one input for each Yarn
/// asset. They are in order of path, before and after.
void group_yarn_inputs(Files& files, Projects& projects, std::vector<Input>& inputs,
                       NamedScript named);

/// The files that a pattern of the `.yarnproject` in `folder` fits.
std::vector<std::string> files_fitting(Files& files, const read::yarn::FilePattern& pattern,
                                       const std::string& folder);

/// The `.yarn` files that are directly in a folder.
std::vector<std::string> scripts_in(Files& files, const std::string& folder);

}  // namespace cine::driver
