#pragma once

#include "runtime/player/player.hpp"

// The two clocks of a running node: its timeline, and the typing of its line.

namespace cine::play {

/// What a running node does next, and when.
struct NodeStep {
  enum class Kind : std::uint8_t { Held, Reveal, TextCue, TimelineCue, Finish };

  Kind kind = Kind::Held;
  wire::CueId cue;
  Time at = kNever;
};

/// On a tie, typing goes before the timeline. After a press, the step is due at once.
NodeStep next_step(const Player& player);

/// Shows one more character, and returns whether that raises a blip.
bool reveal_character(Player& player, cine_event& event);

/// The time on the current node's timeline, which stands still during waits and pauses.
Time cue_time(const Player& player);

}  // namespace cine::play
