#pragma once

#include "runtime/math/vector.hpp"

namespace cine {

/// The stretch of a path between two of its points: a cubic, for `u` from 0 to 1.
class Arc {
 public:
  Arc() = default;

  static Arc straight(const Vec3& from, const Vec3& to);

  /// Part of a centripetal Catmull-Rom spline. At an end of the path, pass null for the missing
  /// neighbour.
  static Arc curved(const Vec3* before, const Vec3& from, const Vec3& to, const Vec3* after);

  /// A cubic that leaves and arrives with these derivatives.
  Arc(const Vec3& from, const Vec3& to, const Vec3& leaving, const Vec3& arriving);

  /// Exactly the first point at 0 and the second at 1.
  Vec3 position(double u) const {
    return u >= 1 ? to_ : from_ + (linear_ + (square_ + cube_ * u) * u) * u;
  }

  /// The derivative of the position by `u`.
  Vec3 velocity(double u) const;

  /// The unit direction of travel, also where the path halts for an instant; zero if the arc does
  /// not move at all.
  Vec3 direction(double u) const;

  /// The distance along the arc from its start to `u`, and the reverse.
  double distance_at(double u) const;
  double at_distance(double distance) const;

 private:
  Vec3 from_{0};
  Vec3 to_{0};
  // The coefficients of u, u^2 and u^3. They are offsets, so nothing is lost far from the origin.
  Vec3 linear_{0};
  Vec3 square_{0};
  Vec3 cube_{0};
};

/// A spline's derivative where the chord `in` meets the chord `out`. The gaps are how much of its
/// parameter each takes.
Vec3 spline_tangent(const Vec3& in, double in_gap, const Vec3& out, double out_gap);

}  // namespace cine
