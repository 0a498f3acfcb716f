#pragma once

#include <optional>

#include "runtime/player/player.hpp"

// Where things are at the player's present moment. The world's answers are cleaned here, so that
// a host's NaN never reaches a frame or a snapshot.

namespace cine::play {

/// The host's answer for the ground's height, or `flat` where it gives none.
double ground_height(const cine_world& world, const Vec3& at, Time time, double flat);

/// The host's answer for where someone stands, if they are in the world.
std::optional<Transform> query_transform(const cine_world& world, const cine_who& who, Time time);

/// Where a member stands: the host's answer, or where the content puts it if the host tracks
/// nobody.
std::optional<Transform> locate(const Player& player, wire::MemberId member);

/// Whether `member` is someone who is needed and is not there. Nobody is never gone.
bool is_gone(const Player& player, wire::MemberId member);

/// Where a target is, with `head` added above a member's feet.
std::optional<Vec3> resolve(const Player& player, const wire::Target& target, double head = 0);

}  // namespace cine::play
