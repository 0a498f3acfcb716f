#pragma once

#include <cstdint>

#include "runtime/math/easing.hpp"
#include "runtime/math/pose.hpp"
#include "runtime/math/spline.hpp"
#include "runtime/math/time.hpp"

namespace cine {

/// Where a camera or an actor looks on its way to a key.
enum class Facing : std::uint8_t {
  Keyed,   ///< Between the two keys' headings.
  Path,    ///< Along the path.
  Target,  ///< At the channel's point or actor.
  Aim,     ///< At a point that moves between the ends of the key's own aim.
};

enum class PathMode : std::uint8_t {
  Linear,
  Spline,  ///< Its tangents follow the distances between its keys.
  Smooth,  ///< Its tangents follow their times, so its speed does not jump at a key.
};

/// One key of a channel. Its easing and facing govern the way *to* it.
struct Key {
  std::uint32_t tick = 0;
  Vec3 position{0};
  Heading heading;
  double fov_degrees = 0;
  Easing easing = Easing::Linear;
  Facing facing = Facing::Keyed;
  std::int32_t tick_length = kTick;

  Time time() const { return Time{tick} * tick_length; }
};

/// The segment of a channel between one key and the next.
struct Leg {
  Arc arc;
  Heading from_heading;
  Heading to_heading;
  double from_fov = 0;
  double to_fov = 0;
  std::uint32_t from_tick = 0;
  std::uint32_t to_tick = 0;
  std::int32_t tick_length = kTick;
  Easing easing = Easing::Linear;
  Facing facing = Facing::Keyed;

  Time begins() const { return Time{from_tick} * tick_length; }
  Time ends() const { return Time{to_tick} * tick_length; }

  /// Whether the picture jumps. Scenes also write a cut as keys one tick apart.
  bool is_cut() const { return easing == Easing::Step || to_tick - from_tick == 1; }

  /// The eased share of the way that is covered at `time`.
  double weight(Time time) const {
    return ease(easing, progress(time - begins(), ends() - begins()));
  }
};

/// A smooth path's velocity at a key, in metres a tick. It is at rest beside a hold.
inline Vec3 smooth_velocity(const Key& before, const Key& at, const Key& after) {
  const Vec3 in = at.position - before.position;
  const Vec3 out = after.position - at.position;
  if (in == kZero || out == kZero || before.tick >= at.tick || at.tick >= after.tick) return kZero;
  return spline_tangent(in, at.tick - before.tick, out, after.tick - at.tick);
}

/// The way between two keys. `before` and `after` are their neighbours on a curve, or null.
inline Arc arc_between(PathMode mode, const Key* before, const Key& from, const Key& to,
                       const Key* after) {
  if (mode == PathMode::Linear) return Arc::straight(from.position, to.position);
  if (mode == PathMode::Spline)
    return Arc::curved(before != nullptr ? &before->position : nullptr, from.position, to.position,
                       after != nullptr ? &after->position : nullptr);
  const Vec3 chord = to.position - from.position;
  const double ticks = to.tick - from.tick;
  return {from.position, to.position,
          before != nullptr ? smooth_velocity(*before, from, to) * ticks : chord,
          after != nullptr ? smooth_velocity(from, to, *after) * ticks : chord};
}

/// The leg that arrives at key `index` of `count`, with `key_at(i)` giving the keys. The leg to
/// key 0 stands still on it. A `Step` ends a curve, so keys beyond one do not bend the leg.
template <class KeyAt>
Leg leg_to(std::uint32_t index, std::uint32_t count, PathMode mode, const KeyAt& key_at) {
  const Key to = key_at(index);
  const Key from = index > 0 ? key_at(index - 1) : to;
  const bool has_before = mode != PathMode::Linear && index > 1 && from.easing != Easing::Step;
  const bool has_next = mode != PathMode::Linear && index + 1 < count;
  const Key before = has_before ? key_at(index - 2) : from;
  const Key next = has_next ? key_at(index + 1) : to;
  const bool has_after = has_next && next.easing != Easing::Step;
  return {.arc = arc_between(mode, has_before ? &before : nullptr, from, to,
                             has_after ? &next : nullptr),
          .from_heading = from.heading,
          .to_heading = to.heading,
          .from_fov = from.fov_degrees,
          .to_fov = to.fov_degrees,
          .from_tick = from.tick,
          .to_tick = to.tick,
          .tick_length = to.tick_length,
          .easing = to.easing,
          .facing = to.facing};
}

struct KeySample {
  Vec3 position{0};
  Heading heading;
  double fov_degrees = 0;
};

/// The state at `weight` along a leg. `look_point` is what a facing of `Target` or `Aim` looks at;
/// where it is null, the keys' headings stand in.
inline KeySample sample_leg(const Leg& leg, double weight, const Vec3* look_point) {
  const Vec3 position = leg.arc.position(weight);
  Heading heading = mix_headings(leg.from_heading, leg.to_heading, weight);
  if (leg.facing == Facing::Path) {
    heading = heading_along(leg.arc.direction(weight), heading);
  } else if (leg.facing != Facing::Keyed && look_point != nullptr) {
    heading = heading_along(*look_point - position, heading);
  }
  return {position, heading, between(leg.from_fov, leg.to_fov, weight)};
}

}  // namespace cine
