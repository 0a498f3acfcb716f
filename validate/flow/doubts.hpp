#pragma once

#include "validate/flow/findings.hpp"
#include "validate/flow/search/solver.hpp"

namespace cine::flow {

/// Blames the approximation that made a difference to a search that gave up. With none, it blames
/// the counters in `conversation`, or else the size of the story. `location` is where the
/// conversation is in doubt; a goal has neither.
Doubt doubt_from(const Program& program, const Imprecision& imprecision,
                 const Conversation* conversation, LocationId location);

/// Blames the first race of a conversation, or else of the program. None if there is no race.
std::optional<Doubt> doubt_from_race(const Program& program, const Conversation& conversation,
                                     LocationId location);

}  // namespace cine::flow
