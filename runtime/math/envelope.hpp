#pragma once

#include <cmath>

#include "runtime/math/easing.hpp"
#include "runtime/math/time.hpp"
#include "runtime/math/vector.hpp"

// Levels that a cue sets going and that then depend on elapsed time alone.

namespace cine {

/// A fade or a letterbox on its straight way to a level.
struct Ramp {
  double from = 0;
  double to = 0;
  Time began = 0;
  Time over = 0;

  double level(Time now) const { return between(from, to, progress(now - began, over)); }

  /// Leaves from wherever this ramp stands, and takes the whole of `duration`.
  Ramp towards(double goal, Time now, Time duration) const {
    return {level(now), goal, now, duration};
  }
};

/// How a shake moves along each axis: a weight, and a rate in radians a second.
struct Tremor {
  Vec3 weights{1, 0.6, 0.3};
  Vec3 rates{31, 47, 23};
};

/// A shake that dies down in a straight line.
struct Quake {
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
