#pragma once

#include "validate/flow/model/program.hpp"

// Safe bounds on the time from each location to the end, which ignore all conditions but for
// options that are offered once. They take linear time, and are exact without conditions.

namespace cine::flow {

/// `kNoTime` where no steps lead to the end.
std::vector<Time> shortest_by_links(const Conversation& conversation);

/// `kNoTime` where steps lead to a cycle of `repeatable_steps`, whose components are `loops`.
std::vector<Time> longest_by_links(const Conversation& conversation, const Graph& repeatable,
                                   const Components& loops);

/// The steps within loops, without those that use up an option each time.
Graph repeatable_steps(const Conversation& conversation);

}  // namespace cine::flow
