#pragma once

#include <set>

#include "validate/rules/check.hpp"

// What the rules of the picture share.

namespace cine::validate {

/// "at 2.5 s". A dialogue has no one clock, so its times count from the order to the camera.
std::string moment_of(const RuleContext& context, const footage::Frame& frame);

/// The name of one of the footage's cast, in backticks.
std::string name_of_role(const RuleContext& context, std::size_t role);

/// "`wall`", or words for scenery that has no name.
std::string name_of_scenery(std::string_view part);

/// One of the footage's cast, or else some scenery.
struct Culprit {
  std::optional<std::size_t> role;
  std::string_view part;
};

std::string name_of_culprit(const RuleContext& context, const Culprit& culprit);

/// Where a finding can be seen, for the preview to show.
Sighting sighting_at(const RuleContext& context, Time time,
                     std::initializer_list<Culprit> culprits = {});

/// The point that a shot of one of the cast would look at, or a short one's head; none where that
/// is unknown.
std::optional<Vec3> head_of(const footage::Footage& footage, std::size_t frame, std::size_t role);

/// Calls `use` with each move and the indexes of its frames, from the first to one past the last.
template <class Use>
void for_each_move(const footage::Footage& footage, const Use& use) {
  for (std::size_t first = 0, end = 0; first < footage.frames.size(); first = end) {
    const std::uint32_t move = footage.frames[first].move;
    while (end < footage.frames.size() && footage.frames[end].move == move) ++end;
    if (move != wire::kNone) use(footage.moves[move], first, end);
  }
}

/// How near the camera comes to what it looks at within these frames, and in which.
struct ClosestPass {
  double metres = HUGE_VAL;
  std::size_t frame = 0;
};
ClosestPass closest_pass(const footage::Footage& footage, std::size_t first, std::size_t end);

/// A camera that is nearer than this to what it looks at is on it.
inline constexpr double kOnTarget = 0.05;

using footage::share_nearest_origin;

/// How many metres a frame's camera is under the ground; none unless it is known to be under it.
std::optional<double> depth_below_ground(const RuleContext& context, const footage::Frame& frame,
                                         double scene_ground);

/// Like `depth_below_ground`, but a scene has no ground other than that of its set.
bool is_under_known_ground(const RuleContext& context, const footage::Frame& frame);

/// A dialogue may come to one order many times, and a fault may last for many frames. This lets
/// each place be reported once.
class OncePerPlace {
 public:
  bool is_new(const Place& place) { return seen_.insert(&place).second; }

 private:
  std::set<const Place*> seen_;
};

}  // namespace cine::validate
