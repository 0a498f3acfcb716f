#pragma once

#include "validate/flow/search/guided_play.hpp"

// Whether a play of the game gets to some states, and how.

namespace cine::flow {

/// States within one conversation or, with none, between conversations.
struct Target {
  std::uint32_t conversation = kNone;
  DiagramsByLocation at;
  Diagram between = kNoStates;
  Diagram allowed_between = kAllStates;  ///< The way there may not leave these states.

  static Target at_location(const Program& program, std::uint32_t conversation, LocationId location,
                            Diagram states = kAllStates);
};

/// False only if it is proved that no play gets there.
bool may_reach(Solver& solver, const Target& target, Imprecision& imprecision,
               Step::Timing timing = Step::Timing::OtherOrder);

/// Whether a search of at most `steps` proves that no play gets there.
bool proves_out_of_reach(Solver& solver, const Target& target, std::int64_t steps,
                         Imprecision& imprecision, Step::Timing timing = Step::Timing::OtherOrder);

/// Looks for a real play with diagrams, giving each of a few searches at most `steps`.
std::optional<Trace> find_trace(Solver& solver, const Target& target, std::int64_t steps,
                                Preference preference = Preference::Unchanged);

/// Looks for one by playing at random.
std::optional<Trace> find_trace_at_random(Solver& solver, const Target& target, std::int64_t steps);

/// Leaves out the plays that a trace does not need in order to end in a state that `serves`.
void shorten(const Program& program, Trace& trace, const std::function<bool(const State&)>& serves);

/// The state at the end of a trace.
State state_after(const Program& program, const Trace& trace);

}  // namespace cine::flow
