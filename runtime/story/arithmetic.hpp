#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "runtime/format/expressions.hpp"

// What the operations on numbers mean. A double holds any bool, int or number exactly, so all three
// are passed as doubles. No operation can fail, or give an infinity or a NaN.

namespace cine::story {

/// Makes any double a value of the type. An int is rounded towards zero and a number to the nearest
/// 32-bit float, and both stop at the ends of their range.
inline double convert(wire::ValueType type, double number) {
  if (std::isnan(number)) return 0;
  switch (type) {
    case wire::ValueType::Bool: return number != 0 ? 1 : 0;
    case wire::ValueType::Int:
      return static_cast<std::int32_t>(std::clamp<double>(number, INT32_MIN, INT32_MAX));
    case wire::ValueType::Number:
      // Adding zero turns -0 into 0.
      return static_cast<float>(std::clamp<double>(number, -FLT_MAX, FLT_MAX)) + 0.0;
    case wire::ValueType::Text: break;
  }
  return 0;
}

/// The two ends of a type's range.
inline double lowest_of(wire::ValueType type) {
  return type == wire::ValueType::Bool ? 0 : convert(type, -DBL_MAX);
}

inline double highest_of(wire::ValueType type) {
  return convert(type, DBL_MAX);
}

/// Multiplies by a power of ten. It avoids `pow`, whose last bit differs between platforms.
inline double shifted(double number, int exponent) {
  double power = 1;
  for (int step = 0; step < std::max(exponent, -exponent); ++step) power *= 10;
  return exponent >= 0 ? number * power : number / power;
}

inline double round_to_places(double number, double places) {
  const int exponent = static_cast<int>(std::clamp(places, 0.0, 15.0));
  const double scaled = shifted(number, exponent);
  const bool is_half = scaled - std::floor(scaled) == 0.5;
  return shifted(is_half ? 2 * std::round(scaled / 2) : std::round(scaled), -exponent);
}

/// Applies an operation that depends on its operands alone. The caller converts the result.
inline double calculate(wire::Operation operation, double left, double right) {
  using enum wire::Operation;
  switch (operation) {
    case Not: return left == 0 ? 1 : 0;
    case Negate: return -left;
    case Abs: return std::abs(left);
    case Floor: return std::floor(left);
    case Ceil: return std::ceil(left);
    case Round: return std::round(left);
    case Add: return left + right;
    case Subtract: return left - right;
    case Multiply: return left * right;
    case Divide: return right != 0 ? left / right : 0;
    case Remainder: return right != 0 ? std::fmod(left, right) : 0;
    case Min: return std::min(left, right);
    case Max: return std::max(left, right);
    case RoundPlaces: return round_to_places(left, right);
    case Equal: return left == right ? 1 : 0;
    case NotEqual: return left != right ? 1 : 0;
    case Less: return left < right ? 1 : 0;
    case LessOrEqual: return left <= right ? 1 : 0;
    case Greater: return left > right ? 1 : 0;
    case GreaterOrEqual: return left >= right ? 1 : 0;
    default: return 0;
  }
}

}  // namespace cine::story
