#pragma once

#include "runtime/player/player.hpp"

// The one stepper behind play, skip and seek. It does all that is due at the present instant, then
// moves the clock to the next instant at which anything is, so the way in which a host slices time
// has no bearing on what happens.

namespace cine::play {

inline void move_clock(PlayState& play, Time to) {
  play.now = to;
  play.advanced_to = std::max(play.advanced_to, to);
  play.node.press_queued = false;
}

/// Runs on to the next event, or to the end of the time that has been added.
bool run_to_next_event(Player& player, cine_event& event);

/// Does the same, but only moves the clock if nothing is due, as in most frames.
inline bool next_event(Player& player, cine_event& event) {
  PlayState& play = player.play;
  if (play.advanced_to >= player.idle_until) return run_to_next_event(player, event);
  if (play.now < play.advanced_to) move_clock(play, play.advanced_to);
  return false;
}

/// The next time at which anything happens without the host, or `kNever`.
Time next_due(const Player& player);

}  // namespace cine::play
