#pragma once

#include <optional>

#include "runtime/player/player.hpp"

// What there is to draw, from the player's state and the world alone.

namespace cine::play {

/// The camera of the current shot, or of the camera channel that began last, before any shake.
/// Returns false, leaving `camera` alone, if there is none.
bool current_camera(const Player& player, CameraPose& camera);

/// Where an actor's channels, or else its starting position, put it in the world.
std::optional<Transform> actor_transform(const Player& player, wire::MemberId actor);

Vec3 shake_offset(const Player& player);

/// The music that this player or its callees set last; null if none has.
const char* own_music(const Player& player);

cine_frame sample_frame(const Player& player);

}  // namespace cine::play
