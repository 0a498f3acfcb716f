#pragma once

#include <optional>

#include "runtime/player/player.hpp"

// The camera of a cue sheet's shots.

namespace cine::play {

/// The camera at the end of a shot's move, or none while a member that the shot names is gone.
std::optional<CameraPose> shot_camera(const Player& player, const wire::Shot& shot,
                                      double roll_degrees = 0);

/// The camera of the shot that is showing, which there must be. Returns false, leaving `camera`
/// alone, while a member that it names is gone.
bool current_shot_camera(const Player& player, CameraPose& camera);

}  // namespace cine::play
