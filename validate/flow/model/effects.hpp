#pragma once

#include <set>

#include "compiler/ir/asset.hpp"

// The cues of a node that touch the story's state, and the orders in which they can fire.

namespace cine::flow {

struct Effect {
  wire::CueId cue;
  /// The awaits of its clock that the game may still answer after it, which include itself.
  std::vector<wire::CueId> open_awaits;
  bool is_at_start = false;  ///< Its clock fires it at once, whatever the speed of the text.
};

/// A line's text and its timeline are two clocks. How fast the player reads, and when the game
/// answers, decide how their cues interleave.
struct NodeEffects {
  std::vector<Effect> typed;
  std::vector<Effect> timed;

  /// For each effect in the order of a play at normal speed, whether it is one of `typed`.
  std::vector<bool> usual_order;

  /// Whether one clock writes what the other reads or writes, so that the order can matter.
  bool has_race = false;
};

NodeEffects effects_of(const ir::Asset& asset, const ir::Node& node);

/// The names of the flags and variables that a cue may write.
std::set<std::string_view> names_written_by(const ir::Asset& asset, const ir::Cue& cue);

}  // namespace cine::flow
