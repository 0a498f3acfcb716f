#pragma once

#include "runtime/player/player.hpp"

// Conversions between the runtime's own types and those of the C API.

namespace cine {

inline cine_vec3 to_public(const Vec3& point) {
  return {point.x, point.y, point.z};
}

inline cine_quat to_public(const Quat& rotation) {
  return {rotation.x, rotation.y, rotation.z, rotation.w};
}

inline cine_transform to_public(const Transform& transform) {
  return {to_public(transform.position), to_public(transform.rotation)};
}

inline cine_camera to_public(const CameraPose& pose) {
  return {to_public(pose.position), to_public(pose.rotation), pose.fov_degrees};
}

inline cine_color to_public(const wire::Color& color) {
  return {color.red, color.green, color.blue, color.alpha};
}

inline cine_values to_public(wire::Values values) {
  return {values.first, values.count};
}

inline cine_blend to_public(const wire::Blend& blend) {
  return {static_cast<cine_curve>(blend.curve), blend.secs, blend.x1, blend.y1, blend.x2, blend.y2};
}

inline cine_target to_public(const wire::AssetView& asset, const wire::Target& target) {
  const char* name = nullptr;
  if (target.kind == wire::TargetKind::Member) name = asset.name_of(wire::MemberId{target.index});
  if (target.kind == wire::TargetKind::Mark) name = asset.name_of(wire::MarkId{target.index});
  return {static_cast<cine_target_kind>(target.kind), target.index, name, to_public(target.point)};
}

inline cine_who to_public(const play::Player& player, wire::MemberId member) {
  if (!member) return {CINE_NONE, nullptr, 0};
  return {member.index, player.asset.name_of(member), player.members[member.index].entity};
}

inline Vec3 from_public(const cine_vec3& point) {
  return {point.x, point.y, point.z};
}

inline Quat from_public(const cine_quat& rotation) {
  return {rotation.w, rotation.x, rotation.y, rotation.z};
}

inline Transform from_public(const cine_transform& transform) {
  return {from_public(transform.position), from_public(transform.rotation)};
}

inline CameraPose from_public(const cine_camera& camera) {
  return {from_public(camera.position), from_public(camera.rotation), camera.fov};
}

/// A kind out of range stays out of range, for `FieldCheck` to refuse.
inline wire::Target from_public(const cine_target& target) {
  const auto kind = std::min<std::uint32_t>(static_cast<std::uint32_t>(target.kind), UINT8_MAX);
  return {static_cast<wire::TargetKind>(kind), target.index, from_public(target.point)};
}

}  // namespace cine
