#pragma once

#include <deque>
#include <span>

#include "cine/cine.hpp"
#include "validate/sim/headless_world.hpp"

namespace cine::sim {

/// What the host does where a dialogue waits for it: takes an option, or answers an await.
struct Decision {
  std::uint32_t option = CINE_NONE;
  Flags answer;
};

/// Whether the way on can depend on what the host does about this event.
bool is_decision_point(const cine_event& event);

void decide(Player& player, const cine_event& event, const Decision& decision);

/// The values of a flag that can make a difference. One beyond them is as good as the nearest.
struct TellingRange {
  std::int32_t low = INT32_MIN;
  std::int32_t high = INT32_MAX;
};

/// For each flag of an asset.
std::vector<TellingRange> telling_ranges(const cine_asset* asset);

/// Tells apart the situations that can lead to different ends: the node and the place in it, the
/// flags, and the once-only options that are used. With `ranges`, a counter that runs on past
/// all of its conditions makes no new situations.
std::uint64_t situation_of(const Player& player, std::span<const TellingRange> ranges = {});

/// Finds the way to an end through the fewest nodes, by playing ahead with the real player. Awaits
/// are left unanswered unless there is no way without.
class Navigator {
 public:
  explicit Navigator(const cine_asset* asset);

  /// The decisions from the one that `event` asks for to the end; none if no way was found.
  std::deque<Decision> plan(const Player& from, const cine_event& event) const;

 private:
  class Search;

  const cine_asset* asset_;
  std::vector<std::uint32_t> distances_;  ///< From each node to an end, by the arrows alone.
  std::map<std::string_view, std::vector<std::int32_t>> telling_values_;
  std::vector<TellingRange> ranges_;
};

}  // namespace cine::sim
