#pragma once

#include "validate/driver/asset_directory.hpp"

// Linking the `Play` actions of dialogues to the assets that they name.

namespace cine::driver {

bool plays_others(const Unit& unit);

/// Finds what each of these units plays, directly or through others, and reports names that are
/// unknown, circles, and calls that nest too deeply. Returns the callers in groups, of which each
/// plays only the assets of earlier groups and assets that play nothing.
std::vector<std::vector<Unit*>> resolve_calls(std::vector<Unit*> callers,
                                              AssetDirectory& directory);

/// Points a call at an entry of a callee that has its bounds, and copies those.
void link_call(const ir::Asset& callee, std::uint32_t entry, ir::Call& call);

/// Copies into a caller what it needs of its callees: their bounds, flags and variables. Those must
/// have been validated.
void link_callees(Unit& caller);

}  // namespace cine::driver
