#pragma once

#include <string>

#include "runtime/math/time.hpp"

// Times in messages. They are given to the millisecond at most.

namespace cine::validate {

/// Seconds as an author would write them, with their unit.
std::string seconds(Time time);

/// "2 s", "2 s to 3 s", or with no most "2 s or more".
std::string time_range(Time least, Time most);

/// A number of seconds for a remedy to advise, without its unit.
std::string rounded_up_to_tenths(double needed);

}  // namespace cine::validate
