#pragma once

#include <glm/ext/quaternion_double.hpp>
#include <glm/ext/vector_double3.hpp>
#include <glm/geometric.hpp>
#include <numbers>

// The world is right-handed with +Y up, in metres. A figure faces along its +Z and a camera looks
// along its -Z.

namespace cine {

using Vec3 = glm::dvec3;
using Quat = glm::dquat;

inline constexpr Vec3 kUp{0, 1, 0};
inline constexpr Vec3 kAhead{0, 0, 1};
inline constexpr Vec3 kZero{0};
inline constexpr Quat kNoTurn{1, 0, 0, 0};

/// No coordinate of any content lies further from zero.
inline constexpr double kMaxCoordinate = 1e9;

constexpr double to_radians(double degrees) {
  return degrees * (std::numbers::pi / 180);
}

constexpr double to_degrees(double radians) {
  return radians * (180 / std::numbers::pi);
}

inline double distance_between(const Vec3& from, const Vec3& to) {
  return glm::length(to - from);
}

inline Vec3 raised(const Vec3& point, double height) {
  return point + kUp * height;
}

/// The part of `offset` that lies along the ground.
constexpr Vec3 flat(const Vec3& offset) {
  return {offset.x, 0, offset.z};
}

}  // namespace cine
