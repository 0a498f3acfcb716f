#pragma once

#include "runtime/math/easing.hpp"
#include "runtime/math/trigonometry.hpp"
#include "runtime/math/vector.hpp"

// What every frame of a keyed camera needs is defined here, so that its values stay in registers.

namespace cine {

struct Transform {
  Vec3 position{0};
  Quat rotation = kNoTurn;
};

struct CameraPose {
  Vec3 position{0};
  Quat rotation = kNoTurn;
  double fov_degrees = 0;
};

/// A direction as keyframe scenes write it, in degrees: yaw 0 faces +Z and yaw 90 faces -X;
/// a positive pitch looks down. A positive roll turns a camera clockwise, as seen from behind it.
struct Heading {
  double yaw = 0;
  double pitch = 0;
  double roll = 0;
};

/// The same angle within [-180, 180).
inline double wrap_degrees(double degrees) {
  if (degrees >= -180 && degrees < 180) return degrees;
  return degrees - 360 * std::floor((degrees + 180) / 360);
}

/// Interpolates yaw and roll along the shorter arc. An exact half turn goes in the negative
/// direction.
inline Heading mix_headings(const Heading& from, const Heading& to, double weight) {
  // The nudge keeps a half turn between decimals, such as 0.1 and -179.9, on its documented side.
  constexpr double kNudge = 1e-9;
  const double turn = wrap_degrees(to.yaw - from.yaw + kNudge) - kNudge;
  return {from.yaw + turn * weight, between(from.pitch, to.pitch, weight),
          from.roll + wrap_degrees(to.roll - from.roll) * weight};
}

/// The heading along `direction`. `fallback` supplies what the direction leaves open: both angles
/// if it has no length, and the yaw if it is vertical.
Heading heading_along(const Vec3& direction, Heading fallback);

/// A turn about the vertical after a tilt about X, both right-handed.
inline Quat turn_and_tilt(double turn_radians, double tilt_radians) {
  const auto [turn_sin, turn_cos] = sine_and_cosine(turn_radians / 2);
  const auto [tilt_sin, tilt_cos] = sine_and_cosine(tilt_radians / 2);
  return {turn_cos * tilt_cos, turn_cos * tilt_sin, turn_sin * tilt_cos, -turn_sin * tilt_sin};
}

/// A camera's rotation with some roll added.
Quat rolled(Quat rotation, double degrees);

/// The rotation of a figure, or of a camera, that faces `heading`.
Quat figure_rotation(Heading heading);

inline Quat camera_rotation(const Heading& heading) {
  const Quat level = turn_and_tilt(to_radians(180 - heading.yaw), to_radians(-heading.pitch));
  return heading.roll == 0 ? level : rolled(level, heading.roll);
}

/// The reverse of `camera_rotation`.
Heading camera_heading(const Quat& rotation);

/// The rotation, free of roll, of a camera at `eye` that looks at `point`. Looking straight down
/// puts -Z at the top of the picture, and an eye on its point is not turned at all.
Quat look_at(const Vec3& eye, const Vec3& point);

/// The part of `rotation` that turns about the vertical.
Quat upright(const Quat& rotation);

Quat normalized(const Quat& rotation);

/// Applies the inverse of `rotation` to `offset`.
Vec3 turned_back(const Quat& rotation, const Vec3& offset);

/// Spherical interpolation along the shorter arc.
Quat mix_rotations(const Quat& from, const Quat& to, double weight);

CameraPose mix_poses(const CameraPose& from, const CameraPose& to, double weight);

/// The rotation of a camera that has got to `position` on its way between two poses. Its horizon
/// tilts no more than theirs, and `point` moves straight across its picture, so a subject that is
/// in the middle of both pictures stays there.
Quat level_rotation(const Transform& from, const Transform& to, const Vec3& point,
                    const Vec3& position, double weight);

/// Transforms `point` from the local space of `frame` to the space that `frame` is given in.
inline Vec3 apply(const Transform& frame, const Vec3& point) {
  return frame.position + frame.rotation * point;
}

/// Transforms a position and a rotation, as `apply` does a point.
Transform placed_in(const Transform& frame, const Transform& local);

}  // namespace cine
