#pragma once

// Ways of following a goal, each in closed form: while the goal stands still, any slicing of time
// gives the same result.

namespace cine {

/// The share of a gap that closes in `seconds`, when a lag leaves 1/e of it after `time_constant`.
/// No lag closes it at once.
double closed_by_lag(double seconds, double time_constant);

/// A damped spring that rests at zero.
struct Spring {
  double offset = 0;
  double velocity = 0;

  /// Strikes it so that, with usual damping, it swings out by about `amount`.
  void kick(double amount, double stiffness);

  void advance(double seconds, double stiffness, double damping);
};

/// A cubic Bézier easing from (0, 0) to (1, 1), with both inner points in the unit square.
double ease_bezier(double x1, double y1, double x2, double y2, double progress);

}  // namespace cine
