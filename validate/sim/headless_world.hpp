#pragma once

#include <array>
#include <map>

#include "cine/cine.h"
#include "runtime/math/pose.hpp"
#include "runtime/math/time.hpp"
#include "validate/sim/footpath.hpp"
#include "validate/sim/world_state.hpp"

namespace cine::sim {

/// A stand-in for a game: the set's ground or a flat one, and figures who walk in straight lines.
///
/// Where a figure stands is worked out for the time asked about, never stepped, so the frame rate
/// has no bearing on it.
class HeadlessWorld {
 public:
  explicit HeadlessWorld(const WorldState& world_state) : world_state_(world_state) {}
  HeadlessWorld(const HeadlessWorld&) = delete;
  HeadlessWorld& operator=(const HeadlessWorld&) = delete;
  ~HeadlessWorld() = default;

  /// The functions for a player; they point to this object.
  cine_world functions();

  /// Makes a figure for each member of an asset that begins to play, at the member's start.
  void push_cast(const cine_asset* asset);
  void pop_cast() { casts_.pop_back(); }

  /// Carries out an event of the innermost asset, and tells the player when its task will be done.
  void follow(const cine_event& event, cine_player* player);

  /// A `level` is the depth of the member's asset in the call stack, from 0.
  Transform stance(std::size_t level, std::uint32_t member, Time time) const;

  /// Just the position, of a member of the innermost asset.
  Vec3 position(std::uint32_t member, Time time) const {
    return position(casts_.back()[member], time);
  }

  /// Puts a member somewhere at a time of the play. A walk that is under way goes no further.
  void place(std::size_t level, std::uint32_t member, const Transform& stance, Time time);

  /// Walks the two members of a staging event to their spots, and tells the player when both are
  /// there.
  void stage(const cine_event& event, const std::array<Transform, 2>& spots, cine_player* player);

 private:
  struct Figure {
    std::string_view id;
    Transform rest;  ///< Where the figure was at the time `since`.
    Time since = 0;
    Vec3 velocity{0};
    Time walk_time = 0;
    Footpath path;
    std::optional<cine_target> faces;
    Vec3 faced_point{0};
  };

  Figure& figure_of(std::uint32_t member) { return casts_.back()[member]; }
  std::optional<Transform> locate(const cine_who& who, Time time) const;
  static Vec3 position(const Figure& figure, Time time);
  void settle(std::uint32_t member, Time time);

  /// Sets a member walking for an event's task, and gives the time that it needs.
  Time start_walk(const cine_event& event, std::uint32_t member, const cine_walk& walk);

  const WorldState& world_state_;
  std::vector<std::vector<Figure>> casts_;
  std::multimap<cine_token, std::uint32_t> walkers_;
};

}  // namespace cine::sim
