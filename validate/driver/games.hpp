#pragma once

#include "validate/driver/unit.hpp"

// The part of validation that proves the dialogues of each project together.

namespace cine::driver {

/// Whether a unit's project may have to be proved as a game in order to judge it. Its calls need
/// not have been linked.
bool may_need_its_game(const Unit& unit);

/// `units` are the inputs, and `others` the rest of the project's files. All must have been
/// validated.
void validate_game(ProjectState& project, std::span<Unit* const> units,
                   std::span<Unit* const> others);

}  // namespace cine::driver
