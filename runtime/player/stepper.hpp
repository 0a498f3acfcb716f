#pragma once

#include "runtime/player/player.hpp"

// The one stepper behind play, skip and seek. It does all that is due at the present instant, then
// moves the clock to the next instant at which anything is, so the way in which a host slices time
// has no bearing on what happens.

namespace cine::play {

/// Runs on to the next event, or to the end of the time that has been added.
bool next_event(Player& player, cine_event& event);

/// The next time at which anything happens without the host, or `kNever`.
Time next_due(const Player& player);

}  // namespace cine::play
