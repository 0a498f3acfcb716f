#pragma once

#include "validate/flow/effort.hpp"
#include "validate/flow/findings.hpp"

namespace cine::flow {

/// Adds the empty choices and the traps that plays of the game come to in one conversation, or a
/// doubt if it can neither find one nor prove that an end can always be reached.
void prove_ways_out(const Program& program, std::uint32_t conversation, Effort& effort,
                    StuckVerdict& verdict);

}  // namespace cine::flow
