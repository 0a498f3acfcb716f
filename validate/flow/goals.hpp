#pragma once

#include "validate/flow/effort.hpp"
#include "validate/flow/findings.hpp"

namespace cine::flow {

/// Judges whether a goal stays within reach, whatever the player does, until it has been met.
/// `live` is the result of `find_live_steps`, and only serves to explain.
GoalVerdict prove_goal(const Program& program, std::uint32_t goal, Effort& effort,
                       const std::vector<std::vector<bool>>& live);

}  // namespace cine::flow
