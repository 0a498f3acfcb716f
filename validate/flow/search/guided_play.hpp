#pragma once

#include "validate/flow/search/backward_search.hpp"

// Real plays that are steered by diagrams. Where those are not exact, such a play may fail.

namespace cine::flow {

/// Which value a play picks where several serve.
enum class Preference : std::uint8_t {
  Unchanged,  ///< The one that the variable has, or else the nearest to zero.
  Extreme,    ///< The furthest from zero.
};

/// A move, and the cost that a diagram gives the state after it.
struct CostedMove {
  Move move;
  Cost cost = 0;
};

/// The way to take the step at `index` that leads to the cheapest state of `after`; none if no way
/// leads into it. `state` is as it was when this returns.
std::optional<CostedMove> best_move(Solver& solver, const Conversation& conversation,
                                    std::uint32_t index, Diagram after, State& state,
                                    Preference preference = Preference::Unchanged);

/// Plays from a new game to a target of a search that has kept its history, and has found that a
/// new game can reach one.
std::optional<Trace> play_to_target(Solver& solver, const BackwardSearch& search,
                                    Preference preference);

/// Plays on from a location, always to the cheapest state that it has not been in. Returns none if
/// it comes to neither the end nor a place where it is stuck.
std::optional<std::vector<Move>> play_cheapest(Solver& solver, const Conversation& conversation,
                                               const DiagramsByLocation& costs, LocationId from,
                                               State state);

}  // namespace cine::flow
