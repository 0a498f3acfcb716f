#pragma once

#include "runtime/math/vector.hpp"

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
double wrap_degrees(double degrees);

/// Interpolates yaw and roll along the shorter arc. An exact half turn goes in the negative
/// direction.
Heading mix_headings(Heading from, Heading to, double weight);

/// The heading along `direction`. `fallback` supplies what the direction leaves open: both angles
/// if it has no length, and the yaw if it is vertical.
Heading heading_along(const Vec3& direction, Heading fallback);

/// The rotation of a figure, or of a camera, that faces `heading`.
Quat figure_rotation(Heading heading);
Quat camera_rotation(Heading heading);

/// The reverse of `camera_rotation`.
Heading camera_heading(const Quat& rotation);

/// A camera's rotation with some roll added.
Quat rolled(const Quat& rotation, double degrees);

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
