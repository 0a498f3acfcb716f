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

/// The flags and the variables, as bytes to compare. With a range for each flag, a counter that
/// runs on past all of its conditions no longer changes them.
std::string story_values(const Player& player, std::span<const TestedRange> ranges = {});

/// For each asset of the call stack: the node, the place in it and the once-only options that are
/// used.
std::string story_position(const Player& player);

/// All that decides how a play can go on: the values, the position and the random generator.
std::string story_state(const Player& player, std::span<const TestedRange> ranges = {});

std::uint64_t story_state_hash(const Player& player, std::span<const TestedRange> ranges = {});

}  // namespace cine::sim
