#pragma once

#include <span>
#include <string>

#include "cine/cine.hpp"

namespace cine::sim {

/// The values of a flag that its conditions can tell apart. A value outside the range behaves as
/// the nearer end does.
struct TestedRange {
  std::int32_t low = INT32_MIN;
  std::int32_t high = INT32_MAX;
};

/// Whether the asset's own tests of flags are all that its course depends on: it has no variables
/// and no expressions, and plays no other asset.
bool depends_on_tests_alone(const cine_asset* asset);

/// All that decides how a play can go on, as bytes to compare: for each asset of the call stack the
/// node, the place in it and the once-only options that are used; and the flags, the variables and
/// the random generator. With a range for each flag, a counter that runs on past all of its
/// conditions no longer changes it.
std::string story_state(const Player& player, std::span<const TestedRange> ranges = {});

std::uint64_t story_state_hash(const Player& player, std::span<const TestedRange> ranges = {});

}  // namespace cine::sim
