#pragma once

#include <array>
#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace cine::trace {

/// A `number` variable is a float, so its 0.1 arrives as 0.10000000149. This gives the double with
/// the fewest digits that stands for the same float. Any other number is returned as it is.
inline double short_number(double number) {
  if (number == std::floor(number) || !(std::abs(number) <= FLT_MAX)) return number;
  const auto single = static_cast<float>(number);
  if (static_cast<double>(single) != number) return number;
  for (int digits = 1; digits <= FLT_DECIMAL_DIG; ++digits) {
    std::array<char, 32> text{};
    if (std::snprintf(text.data(), text.size(), "%.*g", digits, number) < 0) break;
    const double shorter = std::strtod(text.data(), nullptr);
    if (static_cast<float>(shorter) == single) return shorter;
  }
  return number;
}

}  // namespace cine::trace
