#pragma once

#include <array>
#include <cmath>
#include <numbers>

// The C libraries of Linux, Windows and WebAssembly differ in the last bit of these functions, and
// rotations that are worked out with them are baked. These use only arithmetic, which is the same
// everywhere. They are Taylor series, and are right to a few units in the last place.

namespace cine {

struct SineAndCosine {
  double sine = 0;
  double cosine = 1;
};

/// The polynomial in `x` with these coefficients, from the highest power down. By Estrin's scheme,
/// its parts do not wait for each other.
inline double polynomial(const std::array<double, 8>& coefficients, double x) {
  const auto pair = [&](std::size_t first) {
    return coefficients[first] * x + coefficients[first + 1];
  };
  const double square = x * x;
  return (pair(0) * square + pair(2)) * (square * square) + (pair(4) * square + pair(6));
}

/// An angle that is not finite counts as 0.
inline SineAndCosine sine_and_cosine(double radians) {
  constexpr std::array kSine{
      1 / 355687428096000.0, -1 / 1307674368000.0, 1 / 6227020800.0, -1 / 39916800.0,
      1 / 362880.0,          -1 / 5040.0,          1 / 120.0,        -1 / 6.0};
  constexpr std::array kCosine{
      1 / 20922789888000.0, -1 / 87178291200.0, 1 / 479001600.0, -1 / 3628800.0,
      1 / 40320.0,          -1 / 720.0,         1 / 24.0,        -1 / 2.0};
  // A quarter turn in two parts, of which the first has so few bits that its multiples are exact.
  constexpr double kQuarterTurn = 0x1.921fb544p0;
  constexpr double kQuarterTurnRest = 0x1.0b4611a626331p-34;
  if (!(std::abs(radians) < 1e6))
    radians = std::isfinite(radians) ? std::fmod(radians, 2 * std::numbers::pi) : 0;
  const auto quarters =
      static_cast<int>(radians * (1 / kQuarterTurn) + std::copysign(0.5, radians));
  const double rest = radians - quarters * kQuarterTurn - quarters * kQuarterTurnRest;
  const double square = rest * rest;
  const double sine = rest + rest * square * polynomial(kSine, square);
  const double cosine = 1 + square * polynomial(kCosine, square);
  switch (quarters & 3) {
    case 0: return {sine, cosine};
    case 1: return {cosine, -sine};
    case 2: return {-sine, -cosine};
    default: return {-cosine, sine};
  }
}

/// As `std::atan2`, for finite numbers.
inline double arc_tangent(double y, double x) {
  // The arc tangents of 0, 1/4, 1/2, 3/4 and 1.
  constexpr std::array kKnown{0.0, 0.24497866312686414, 0.4636476090008061, 0.6435011087932844,
                              std::numbers::pi / 4};
  constexpr std::array kSeries{1 / 17.0, -1 / 15.0, 1 / 13.0, -1 / 11.0,
                               1 / 9.0,  -1 / 7.0,  1 / 5.0,  -1 / 3.0};
  const bool is_steep = std::abs(y) > std::abs(x);
  const double ratio = std::abs(is_steep ? x / y : y / x);
  const double slope = ratio <= 1 ? ratio : 0;  // Zero over zero is no number.
  const auto nearest = static_cast<std::size_t>((slope * 8 + 1) / 2);
  const double known_slope = static_cast<double>(nearest) / 4;
  const double rest = (slope - known_slope) / (1 + slope * known_slope);
  double angle = kKnown[nearest] + (rest + rest * rest * rest * polynomial(kSeries, rest * rest));
  if (is_steep) angle = std::numbers::pi / 2 - angle;
  return std::copysign(std::signbit(x) ? std::numbers::pi - angle : angle, y);
}

}  // namespace cine
