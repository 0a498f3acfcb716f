#pragma once

#include "compiler/ir/asset.hpp"

// How long one node takes. The player's clocks are sums and maxima of the times that tasks take, so
// the quickest tasks give the shortest play and the slowest the longest.

namespace cine::bounds {

enum class Tasks : std::uint8_t { DoneAtOnce, RunToTheirLimits };

/// What a wait can be on: a member's walk, a custom kind, or with neither the line.
struct Awaited {
  wire::MemberId walker;
  wire::CustomKindId custom;

  bool is_line() const { return !walker && !custom; }
  auto operator<=>(const Awaited&) const = default;
};

/// Something that an action sets going, and that can be waited for.
struct Task {
  Awaited awaited;
  Time limit = 0;  ///< The line always takes this long; the game may finish any other sooner.
};

std::optional<Task> task_begun_by(const ir::Action& action);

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
