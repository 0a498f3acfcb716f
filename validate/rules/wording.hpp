#pragma once

#include <string>

#include "runtime/math/time.hpp"

// Times in messages, to the millisecond.

namespace cine::validate {

/// Seconds as an author would write them, with their unit.
std::string seconds(Time time);

/// "2 s", "2 s to 3 s", or with no most "2 s or more".
std::string time_range(Time least, Time most);

}  // namespace cine::validate
