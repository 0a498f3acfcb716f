#pragma once

#include "validate/driver/set_library.hpp"
#include "validate/driver/stages.hpp"
#include "validate/driver/unit.hpp"

// The third step: from a tree to the intermediate form.

namespace cine::driver {

/// The id of an asset that states none: its path in its project, without the extension.
/// Yarn scripts that make one asset of the project's own folder have the id `yarn`.
std::string default_id(const std::string& file, const ProjectState& project);
std::string default_id(const Input& input);

/// Gives a unit its role, and if it is an asset, has the reader of its kind build it. The names
/// that it takes from other assets are left for linking.
void read_unit(Unit& unit, const read::ParsedFile& parsed, Stages& stages, SetLibrary& sets);

}  // namespace cine::driver
