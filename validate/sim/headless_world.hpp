#pragma once

#include <array>
#include <map>

#include "cine/cine.h"
#include "runtime/math/pose.hpp"
#include "runtime/math/time.hpp"
#include "validate/sim/world_state.hpp"

namespace cine::sim {

/// A stand-in for a game: flat ground, and figures who walk in straight lines.
///
/// Where a figure stands is worked out for the time asked about, never stepped, so the frame rate
/// has no bearing on it.
class HeadlessWorld {
 public:
  HeadlessWorld(const cine_asset* asset, const WorldState& world_state);
  HeadlessWorld(const HeadlessWorld&) = delete;
  HeadlessWorld& operator=(const HeadlessWorld&) = delete;
  ~HeadlessWorld() = default;

  /// The functions for a player; they point to this object.
  cine_world functions();

  /// Carries out an event, and tells the player when its task will be done.
  void follow(const cine_event& event, cine_player* player);

  Transform stance(std::uint32_t member, Time time) const;

  /// Puts a member somewhere at a time of the play. A walk that is under way goes no further.
  void place(std::uint32_t member, const Transform& stance, Time time);

  /// Walks the two members of a staging event to their spots, and tells the player when both are
  /// there.
  void stage(const cine_event& event, const std::array<Transform, 2>& spots, cine_player* player);

 private:
  struct Figure {
    Transform rest;  ///< Where the figure was at the time `since`.
    Time since = 0;
    Vec3 velocity{0};
    Time walk_time = 0;
    std::optional<cine_target> faces;
    Vec3 faced_point{0};
  };

  static Vec3 position(const Figure& figure, Time time);
  void settle(std::uint32_t member, Time time);

  /// Sets a member walking for an event's task, and gives the time that it needs.
  Time start_walk(const cine_event& event, std::uint32_t member, const cine_walk& walk);

  const WorldState& world_state_;
  std::vector<Figure> figures_;
  std::multimap<cine_token, std::uint32_t> walkers_;
};

}  // namespace cine::sim
