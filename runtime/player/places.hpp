#pragma once

#include <optional>

#include "runtime/player/player.hpp"

// Where things are at the player's present moment. The world's answers are cleaned here, so that
// a host's NaN never reaches a frame or a snapshot.

namespace cine::play {

/// Asks the host for the ground's height, and returns `flat` if it gives no usable answer.
double ground_height(const cine_world& world, const Vec3& at, Time time, double flat);

/// Whether the host says where anyone is, and whether it does for this member.
inline bool tells_places(const cine_world& world) {
  return world.locate != nullptr || world.cast != nullptr;
}
bool host_places(const cine_world& world, const cine_who& who);

/// Asks the host where someone stands. Returns none if they are not in the world.
std::optional<Transform> query_transform(const cine_world& world, const cine_who& who, Time time);

/// Where a member stands. If the host has no `locate` function, the content's own position is used.
std::optional<Transform> locate(const Player& player, wire::MemberId member);

/// Whether `member` is needed and the host cannot locate it. It is false for an empty id.
bool is_gone(const Player& player, wire::MemberId member);

/// Where a target is, with `head` added above a member's feet.
std::optional<Vec3> resolve(const Player& player, const wire::Target& target, double head = 0);

}  // namespace cine::play
