#include "runtime/math/spline.hpp"

#include <algorithm>
#include <cmath>

namespace cine {
namespace {

/// Points closer than this, in metres, count as one.
constexpr double kSamePoint = 1e-9;

double knot_gap(const Vec3& chord) {
  return std::sqrt(std::max(glm::length(chord), kSamePoint));
}

}  // namespace

Vec3 spline_tangent(const Vec3& in, double in_gap, const Vec3& out, double out_gap) {
  const double across = 1 / (in_gap + out_gap);
  return in * (1 / in_gap - across) + out * (1 / out_gap - across);
}

Arc::Arc(const Vec3& from, const Vec3& to, const Vec3& leaving, const Vec3& arriving)
    : from_(from),
      to_(to),
      linear_(leaving),
      square_(3.0 * (to - from) - 2.0 * leaving - arriving),
      cube_(leaving + arriving - 2.0 * (to - from)) {}

Arc Arc::straight(const Vec3& from, const Vec3& to) {
  return {from, to, to - from, to - from};
}

Arc Arc::curved(const Vec3* before, const Vec3& from, const Vec3& to, const Vec3* after) {
  const Vec3 chord = to - from;
  if (glm::length(chord) < kSamePoint) return straight(from, to);
  const Vec3 in = before != nullptr ? from - *before : chord;
  const Vec3 out = after != nullptr ? *after - to : chord;
  const double gap = knot_gap(chord);
  return {from, to, gap * spline_tangent(in, knot_gap(in), chord, gap),
          gap * spline_tangent(chord, gap, out, knot_gap(out))};
}

Vec3 Arc::velocity(double u) const {
  return linear_ + (square_ + cube_ * (1.5 * u)) * (2 * u);
}

Vec3 Arc::direction(double u) const {
  const Vec3 chord = to_ - from_;
  const double reach = glm::length(chord);
  if (reach < kSamePoint) return Vec3{0};
  const Vec3 moving = velocity(u);
  const double speed = glm::length(moving);
  return speed > reach * 1e-9 ? moving / speed : chord / reach;
}

// Three-point Gauss-Legendre quadrature, on pieces short enough for a tight bend.
double Arc::distance_at(double u) const {
  constexpr int kPieces = 8;
  constexpr double kAside = 0.3872983346207417;
  const double width = u / kPieces;
  double sum = 0;
  for (int piece = 0; piece < kPieces; ++piece) {
    const auto speed = [&](double offset) {
      return glm::length(velocity((piece + 0.5 + offset) * width));
    };
    sum += 5 * speed(-kAside) + 8 * speed(0) + 5 * speed(kAside);
  }
  return sum * width / 18;
}

// Newton's method, falling back on halving where the path all but stops.
double Arc::at_distance(double distance) const {
  double low = 0;
  double high = 1;
  double u = 0.5;
  for (int round = 0; round < 40; ++round) {
    const double excess = distance_at(u) - distance;
    if (std::abs(excess) < kSamePoint) break;
    (excess > 0 ? high : low) = u;
    const double next = u - excess / std::max(glm::length(velocity(u)), kSamePoint);
    u = next > low && next < high ? next : (low + high) / 2;
  }
  return u;
}

}  // namespace cine
