#include "runtime/math/pose.hpp"

#include <cmath>
#include <glm/ext/quaternion_common.hpp>

namespace cine {

Heading heading_along(const Vec3& direction, Heading fallback) {
  if (glm::length(direction) < 1e-4) return fallback;
  const double level = glm::length(flat(direction));
  if (level < 1e-8) return {fallback.yaw, direction.y > 0 ? -90.0 : 90.0, fallback.roll};
  return {wrap_degrees(to_degrees(arc_tangent(-direction.x, direction.z))),
          -to_degrees(arc_tangent(direction.y, level)), fallback.roll};
}

Quat figure_rotation(Heading heading) {
  return turn_and_tilt(to_radians(-heading.yaw), to_radians(heading.pitch));
}

Heading camera_heading(const Quat& rotation) {
  const Vec3 forward = rotation * -kAhead;
  const Vec3 right = rotation * Vec3{1, 0, 0};
  // Straight up or down, a roll cannot be told from a turn, and counts as a turn.
  if (glm::length(flat(forward)) < 1e-4)
    return {wrap_degrees(180 - to_degrees(arc_tangent(-right.z, right.x))),
            forward.y > 0 ? -90.0 : 90.0};
  return heading_along(forward, {.roll = to_degrees(arc_tangent(-right.y, (rotation * kUp).y))});
}

Quat rolled(Quat rotation, double degrees) {
  if (degrees == 0) return rotation;
  const double half = to_radians(degrees) / 2;
  const auto [sine, cosine] = sine_and_cosine(half);
  return rotation * Quat{cosine, 0, 0, -sine};
}

Quat look_at(const Vec3& eye, const Vec3& point) {
  const Vec3 back = eye - point;
  const double level = glm::length(flat(back));
  const double turn = level > 0 ? arc_tangent(back.x, back.z) : 0;
  return turn_and_tilt(turn, -arc_tangent(back.y, level));
}

Quat upright(const Quat& rotation) {
  const Vec3 forward = flat(rotation * kAhead);
  if (glm::length(forward) > 1e-9) return turn_and_tilt(arc_tangent(forward.x, forward.z), 0);
  // Facing straight up or down, the sideways axis still tells the turn.
  const Vec3 side = rotation * Vec3{1, 0, 0};
  return turn_and_tilt(arc_tangent(-side.z, side.x), 0);
}

Quat normalized(const Quat& rotation) {
  return rotation * (1 / glm::length(rotation));
}

Vec3 turned_back(const Quat& rotation, const Vec3& offset) {
  return glm::conjugate(rotation) * offset;
}

Quat mix_rotations(const Quat& from, const Quat& to, double weight) {
  return weight >= 1 ? to : normalized(glm::slerp(from, to, weight));
}

CameraPose mix_poses(const CameraPose& from, const CameraPose& to, double weight) {
  return {between(from.position, to.position, weight),
          mix_rotations(from.rotation, to.rotation, weight),
          between(from.fov_degrees, to.fov_degrees, weight)};
}

Quat level_rotation(const Transform& from, const Transform& to, const Vec3& point,
                    const Vec3& position, double weight) {
  const auto away_from_point = [&](const Transform& pose) {
    const Heading own = camera_heading(pose.rotation);
    const Heading aim = heading_along(point - pose.position, own);
    return Heading{own.yaw - aim.yaw, own.pitch - aim.pitch, own.roll};
  };
  const Heading away = mix_headings(away_from_point(from), away_from_point(to), weight);
  const Heading aim = heading_along(point - position, camera_heading(to.rotation));
  return camera_rotation({aim.yaw + away.yaw, aim.pitch + away.pitch, away.roll});
}

Transform placed_in(const Transform& frame, const Transform& local) {
  return {apply(frame, local.position), frame.rotation * local.rotation};
}

}  // namespace cine
