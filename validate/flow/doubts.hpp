#pragma once

#include "validate/flow/findings.hpp"
#include "validate/flow/search/solver.hpp"

namespace cine::flow {

/// Blames the approximation that made a difference to a search that gave up. With none, it blames
/// the counters in `conversation`, which may be null, or else the size of the story. The place is
/// `fallback` within that conversation unless the approximation has its own.
Doubt doubt_from(const Program& program, const Imprecision& imprecision,
                 const Conversation* conversation, LocationId fallback);

/// Blames the first race of a conversation, or else of the program.
Doubt doubt_from_race(const Program& program, const Conversation* conversation);

/// Moves a doubt about a conversation to `fallback`, if it stands in an asset that this one never
/// plays. Otherwise a check of the conversation's file alone would not show it.
Doubt kept_within(Doubt doubt, const Conversation& conversation, LocationId fallback);

}  // namespace cine::flow
