#pragma once

#include "validate/flow/findings.hpp"

namespace cine::flow {

/// The times of a program's first conversation. The program must allow its variables any values.
PlayTimes find_play_times(const Program& program);

}  // namespace cine::flow
