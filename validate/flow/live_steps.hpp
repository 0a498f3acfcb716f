#pragma once

#include "validate/flow/model/program.hpp"

namespace cine::flow {

/// For each step of each conversation, false only if it is proved that no play of the game takes
/// it. Random plays settle most, and each condition that is left gets a search of its own.
std::vector<std::vector<bool>> find_live_steps(const Program& program, std::int64_t reserve);

}  // namespace cine::flow
