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

  bool operator==(const Decision&) const = default;
};

/// Whether the rest of the play can depend on what the host does about this event.
bool is_decision_point(const cine_event& event);

void decide(Player& player, const cine_event& event, const Decision& decision);

void choose_first_offered(Player& player);

/// The values of a flag that its conditions can tell apart. A value outside the range behaves as
/// the nearer end does.
struct TestedRange {
  std::int32_t low = INT32_MIN;
  std::int32_t high = INT32_MAX;
};

/// Returns a range for each flag of an asset.
std::vector<TestedRange> tested_ranges(const cine_asset* asset);

/// Hashes all that decides how a play can go on: the node and the place in it, the flags, and the
/// once-only options that are used. With `ranges`, a counter that runs on past all of its
/// conditions no longer changes the hash.
std::uint64_t story_state_hash(const Player& player, std::span<const TestedRange> ranges = {});

/// Finds the path to an end through the fewest nodes, by playing ahead with the real player. Awaits
/// are left unanswered unless no end can be reached without an answer.
class Navigator {
 public:
  explicit Navigator(const cine_asset* asset);

  /// The decisions from the one that `event` asks for to the end. The path takes the given
  /// `choices` first, unless they lead to no end. It is empty if no path was found.
  std::deque<Decision> plan(const Player& from, const cine_event& event,
                            const std::deque<std::uint32_t>& choices) const;

 private:
  class Search;

  const cine_asset* asset_;
  std::vector<std::uint32_t> distances_;  ///< From each node to an end, ignoring conditions.
  std::map<std::string_view, std::vector<std::int32_t>> candidate_answers_;
  std::vector<TestedRange> ranges_;
};

}  // namespace cine::sim
