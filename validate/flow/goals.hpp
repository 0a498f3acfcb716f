#pragma once

#include "validate/flow/effort.hpp"
#include "validate/flow/findings.hpp"

namespace cine::flow {

/// Judges whether a goal stays within reach, whatever the player does, until it has been met.
/// `live` only serves to explain.
GoalVerdict prove_goal(const Program& program, std::uint32_t goal, Effort& effort,
                       const LiveSteps& live);

}  // namespace cine::flow
