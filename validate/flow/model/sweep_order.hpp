#pragma once

#include "validate/flow/model/program.hpp"

namespace cine::flow {

/// The conversation's graph and components must be filled in.
SweepOrder sweep_order(const Conversation& conversation, const Terms& terms);

}  // namespace cine::flow
