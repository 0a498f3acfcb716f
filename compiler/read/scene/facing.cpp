#include "compiler/read/scene/facing.hpp"

namespace cine::read::scene {
namespace {

std::optional<wire::Aim> aim_for(const WrittenKey& from, const WrittenKey& to,
                                 const FacingRule& rule) {
  const bool leaves_a_point = rule.blends_look_at && from.look_at;
  std::optional<Vec3> goal = to.look_at;
  if (!goal && leaves_a_point && !to.yaw) goal = from.look_at;
  if (!goal) goal = rule.look_at;
  if (!goal) return {};
  return wire::Aim{leaves_a_point ? *from.look_at : *goal, *goal};
}

/// The direction of travel at a key. A cut is no travel, so its key faces along the leg that
/// follows.
Vec3 travel_at(std::span<const WrittenKey> written, std::uint32_t index, PathMode mode) {
  const auto count = static_cast<std::uint32_t>(written.size());
  const auto key_at = [&](std::uint32_t at) { return written[at].frame.key; };
  if (key_at(index).easing != Easing::Step)
    return leg_to(index, count, mode, key_at).arc.direction(1);
  if (index + 1 == count || key_at(index + 1).easing == Easing::Step) return Vec3{0};
  return leg_to(index + 1, count, mode, key_at).arc.direction(0);
}

}  // namespace

void resolve_facing(std::span<const WrittenKey> written, const FacingRule& rule, Heading start,
                    ir::Channel& channel) {
  const auto count = static_cast<std::uint32_t>(written.size());
  Heading heading = start;
  channel.keys.reserve(count);
  for (std::uint32_t index = 0; index < count; ++index) {
    const WrittenKey& own = written[index];
    ir::Keyframe frame = own.frame;
    Key& key = frame.key;
    heading = {own.yaw.value_or(heading.yaw), own.pitch.value_or(heading.pitch),
               own.roll.value_or(heading.roll)};
    const bool follows_path = rule.facing == Facing::Path;
    const Vec3 travel = follows_path ? travel_at(written, index, channel.path_mode()) : Vec3{0};
    // A cut holds the heading of the key before it, and then jumps to its own.
    const bool is_cut = key.easing == Easing::Step;
    if (rule.facing == Facing::Target) {
      key.facing = Facing::Target;
    } else if (travel != Vec3{0}) {
      if (!is_cut) key.facing = Facing::Path;
      heading = heading_along(travel, heading);
    } else if (const auto aim = aim_for(written[index > 0 ? index - 1 : 0], own, rule)) {
      heading = heading_along(aim->to - key.position, heading);
      // An actor that follows its path, and has stopped, turns to the point over the leg.
      if (!follows_path && !is_cut) {
        key.facing = Facing::Aim;
        channel.aims.resize(count);
        channel.aims[index] = *aim;
      }
    }
    key.heading = heading;
    channel.keys.push_back(frame);
  }
}

}  // namespace cine::read::scene
