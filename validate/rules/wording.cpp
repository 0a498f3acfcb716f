#include "validate/rules/wording.hpp"

#include <cmath>
#include <fmt/core.h>

#include "compiler/base/numbers.hpp"

namespace cine::validate {

std::string seconds(Time time) {
  return thousandths(to_seconds(time)) + " s";
}

std::string time_range(Time least, Time most) {
  if (most == kNoTime) return seconds(least) + " or more";
  return least == most ? seconds(least) : fmt::format("{} to {}", seconds(least), seconds(most));
}

std::string rounded_up_to_tenths(double needed) {
  return decimal(std::ceil(needed * 10 - 1e-9) / 10);
}

}  // namespace cine::validate
