#pragma once

#include "validate/driver/unit.hpp"

// The fifth step: the rules, and bounds.

namespace cine::driver {

/// Runs the rules that judge one asset, and works out its bounds.
void validate_unit(Unit& unit, bool proves_game);

/// Runs the house rules. It takes the units in order, so that a rule which fails does so on the
/// same asset every time.
void apply_house_rules(std::span<Unit> units);

/// Runs the rules that need all of a project, on the projects whose content is all among `units`.
/// `paths` are all the files of the run.
void validate_projects(std::span<Unit> units, std::span<ProjectState* const> projects,
                       std::span<const std::string> paths);

enum class IdScope : std::uint8_t { EachProject, AllUnits };

/// Refuses each asset whose id an earlier one in the same scope has.
void report_shared_ids(std::span<Unit> units, IdScope scope);

/// Gives a unit's diagnostics the levels that its project sets, and drops those that it suppresses.
/// Call it when all rules have run.
void apply_levels(Unit& unit);

/// The diagnostics of a stage, a track or a project file, at the levels that `project` sets.
Diagnostics with_levels(const SourceFile& file, Diagnostics diagnostics,
                        const ProjectState& project);

}  // namespace cine::driver
