#pragma once

#include <algorithm>
#include <cstdint>

namespace cine {

enum class Easing : std::uint8_t { Linear, In, Out, InOut, Step };

/// Turns progress into weight. Both run from 0 to 1; progress outside that is clamped.
constexpr double ease(Easing easing, double progress) {
  const double t = std::clamp(progress, 0.0, 1.0);
  switch (easing) {
    case Easing::Linear: return t;
    case Easing::In: return t * t;
    case Easing::Out: return t * (2 - t);
    case Easing::InOut: return t * t * (3 - 2 * t);
    case Easing::Step: return t < 1 ? 0 : 1;
  }
  return t;
}

/// Linear interpolation that is exact at both ends, and constant if they are equal.
template <class Value>
constexpr Value between(const Value& from, const Value& to, double weight) {
  return weight >= 1 ? to : from + (to - from) * weight;
}

}  // namespace cine
