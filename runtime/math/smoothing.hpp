#pragma once

// Smoothing functions in closed form. While the goal is constant, the result does not depend on how
// time is divided into frames.

namespace cine {

/// The fraction of a gap that exponential smoothing closes in `seconds`. A `time_constant` of zero
/// closes all of it.
double closed_by_lag(double seconds, double time_constant);

/// A damped spring that rests at zero.
struct Spring {
  double offset = 0;
  double velocity = 0;

  /// Adds the velocity that, with usual damping, swings the spring out by about `amount`.
  void kick(double amount, double stiffness);

  void advance(double seconds, double stiffness, double damping);
};

/// A cubic Bézier easing from (0, 0) to (1, 1), with both inner points in the unit square.
double ease_bezier(double x1, double y1, double x2, double y2, double progress);

}  // namespace cine
