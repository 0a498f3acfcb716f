#pragma once

#include <cmath>

#include "runtime/math/easing.hpp"
#include "runtime/math/time.hpp"
#include "runtime/math/vector.hpp"

// Effects that a cue starts, and whose level then depends only on the elapsed time.

namespace cine {

/// The level of a fade or a letterbox, moving linearly from one value to another.
struct Ramp {
  double from = 0;
  double to = 0;
  Time began = 0;
  Time over = 0;

  double level(Time now) const { return between(from, to, progress(now - began, over)); }

  /// A new ramp that starts from this one's level at `now`, and lasts `duration`.
  Ramp towards(double goal, Time now, Time duration) const {
    return {level(now), goal, now, duration};
  }
};

/// How a shake moves along each axis: a weight, and a rate in radians a second.
struct Tremor {
  Vec3 weights{1, 0.6, 0.3};
  Vec3 rates{31, 47, 23};
};

/// A camera shake whose amplitude falls linearly to zero.
struct ShakeEnvelope {
  double amplitude = 0;
  Time began = 0;
  Time over = 0;

  Vec3 offset(Time now, const Tremor& tremor) const {
    const double left = 1 - progress(now - began, over);
    if (left <= 0) return Vec3{0};
    const Vec3 phase = tremor.rates * to_seconds(now);
    const Vec3 wave{std::sin(phase.x), std::sin(phase.y), std::sin(phase.z)};
    return amplitude * left * tremor.weights * wave;
  }
};

}  // namespace cine
