#pragma once

#include "runtime/player/player.hpp"

namespace cine::play {

/// Fires the next cue of a clock, and returns whether the host gets an event for it. There is none
/// for a sound or a visual effect during a skip, nor for a cue whose member is gone.
///
/// A cue that replaces a running task first only cancels it and stays unfired, so that the host
/// hears of the old task's end before the new one's beginning. A cue that calls one of the game's
/// functions likewise stays unfired until each has been asked.
bool fire(Player& player, CueClock& clock, wire::CueId cue, cine_event& event);

}  // namespace cine::play
