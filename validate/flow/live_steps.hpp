#pragma once

#include "validate/flow/model/program.hpp"

namespace cine::flow {

/// Random plays settle most steps, and each condition that is left gets a search of its own.
LiveSteps find_live_steps(const Program& program, std::int64_t reserve);

}  // namespace cine::flow
