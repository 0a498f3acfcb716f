#pragma once

#include "validate/flow/findings.hpp"
#include "validate/flow/search/work.hpp"

namespace cine::flow {

/// Describes a play that goes round for ever, whose moves from `lap` on are all on its cycle. It
/// blames the node by which the play first came to that cycle.
StuckPlay describe_cycle(StuckKind kind, const Conversation& conversation,
                         std::span<const Move> moves, std::size_t lap);

/// Whether no play from a state comes to an `exit` or gets stuck, found by trying every way with
/// real values. False too if there are more than a few thousand states.
bool is_closed_trap(const Program& program, const Conversation& conversation, LocationId from,
                    const State& state, const std::vector<bool>& is_exit, Work& work);

}  // namespace cine::flow
