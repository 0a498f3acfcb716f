#pragma once

#include "compiler/ir/asset.hpp"

// How long one node takes. The player's clocks are sums and maxima of the times that tasks take, so
// the quickest tasks give the shortest play and the slowest the longest.

namespace cine::bounds {

enum class Tasks : std::uint8_t { DoneAtOnce, RunToTheirLimits };

/// When the cues of a node's timeline fire, in elapsed time from the node's start.
struct Schedule {
  struct Firing {
    wire::CueId cue;
    Time at = 0;
    Time holds = 0;
  };

  std::vector<Firing> firings;  ///< Without those past the end.
  Time end = 0;
};

Schedule schedule(const ir::Asset& asset, const ir::Node& node, Tasks tasks);

/// Until its typing, its timeline and its least time are all over.
Time duration(const ir::Asset& asset, const ir::Node& node, Tasks tasks);

/// The bound by the formula of the cue sheets' original engine, which charges every wait the
/// longest of all the walks or lines in the file.
Time coarse_bound(const ir::Asset& asset, const ir::Node& node);

}  // namespace cine::bounds
