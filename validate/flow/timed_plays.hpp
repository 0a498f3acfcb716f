#pragma once

#include "validate/flow/search/backward_search.hpp"

// Real plays that show how long a conversation can take.

namespace cine::flow {

/// Of several plays that take the longest time, the route shows the one whose options are written
/// first. Start values and answers are chosen before the options that they open, so this goes back
/// over a play, and tries each earlier option with other values.
///
/// `moves` is a longest play from `entry`, and `costs` the negative times that steered it. It is
/// still one if the work runs out.
void prefer_earlier_options(Solver& solver, const Conversation& conversation,
                            const DiagramsByLocation& costs, LocationId entry,
                            std::vector<Move>& moves);

/// A state of the least cost, in which the conversation's once-only options are unused.
State cheapest_start(Solver& solver, const Conversation& conversation, Diagram costs);

/// The costs of the states in which those options are unused.
Diagram at_entry(Solver& solver, const Conversation& conversation, Diagram costs);

Time time_of(const Conversation& conversation, std::span<const Move> moves,
             Time Location::*duration);

}  // namespace cine::flow
