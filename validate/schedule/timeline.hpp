#pragma once

#include "compiler/ir/asset.hpp"

// How long one node takes. The player's clocks are sums and maxima of the times that tasks take, so
// the quickest tasks give the shortest play and the slowest the longest.

namespace cine::schedule {

/// How long walks, awaits and custom cues are assumed to take.
enum class TaskTiming : std::uint8_t { DoneAtOnce, RunToTheirLimits };

/// What a wait is for: a member's walk, a kind of custom cue or, if both are none, the line.
struct Awaited {
  wire::MemberId walker;
  wire::CustomKindId custom;

  bool is_line() const { return !walker && !custom; }
  auto operator<=>(const Awaited&) const = default;
};

/// Something that an action sets going, and that can be waited for.
struct StartedTask {
  Awaited awaited;
  Time limit = 0;  ///< A line always takes this long. Other tasks may finish sooner.
};

std::optional<StartedTask> task_begun_by(const ir::Action& action);

struct Firing {
  wire::CueId cue;
  Time at = 0;     ///< Elapsed since the node began.
  Time holds = 0;  ///< How long the cue stops the cue clock.
};

/// When the cues of a node's timeline fire.
struct Schedule {
  std::vector<Firing> firings;  ///< Cues that are later than the end are left out.
  Time end = 0;
};

Schedule of_timeline(const ir::Asset& asset, const ir::Node& node, TaskTiming timing);

/// The calls that a node makes each time that it plays.
std::vector<const ir::Call*> calls_of(const ir::Asset& asset, const ir::Node& node);

/// How long a node lasts by itself: until its typing, its timeline and its least time are all over.
Time own_duration(const ir::Asset& asset, const ir::Node& node, TaskTiming timing);

/// That time with the assets that it plays. One that has no longest time counts with its longest
/// play that repeats nothing.
Time duration(const ir::Asset& asset, const ir::Node& node, TaskTiming timing);

/// The bound by the formula of the cue sheets' original engine, which charges every wait the
/// longest of all the walks or lines in the file.
Time coarse_bound(const ir::Asset& asset, const ir::Node& node);

}  // namespace cine::schedule
