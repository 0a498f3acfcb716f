#include "runtime/math/smoothing.hpp"

#include <algorithm>
#include <cmath>

namespace cine {

double closed_by_lag(double seconds, double time_constant) {
  return time_constant > 0 ? 1 - std::exp(-seconds / time_constant) : 1;
}

void Spring::kick(double amount, double stiffness) {
  velocity += 2.4 * std::sqrt(stiffness) * amount;
}

void Spring::advance(double seconds, double stiffness, double damping) {
  const double decay = damping / 2;
  const double excess = decay * decay - stiffness;
  const double rate = std::max(std::sqrt(std::abs(excess)), 1e-6);
  const double left = std::exp(-decay * seconds);
  double even = left * std::cos(rate * seconds);
  double odd = left * std::sin(rate * seconds) / rate;
  if (excess > 0) {
    const double slow = std::exp(std::min(rate - decay, 0.0) * seconds);
    const double fast = std::exp((-rate - decay) * seconds);
    even = (slow + fast) / 2;
    odd = (slow - fast) / (2 * rate);
  }
  *this = {offset * even + (velocity + decay * offset) * odd,
           velocity * even - (decay * velocity + stiffness * offset) * odd};
}

double ease_bezier(double x1, double y1, double x2, double y2, double progress) {
  const auto at = [](double first, double second, double t) {
    return 3 * (1 - t) * t * ((1 - t) * first + t * second) + t * t * t;
  };
  if (progress <= 0 || progress >= 1) return progress <= 0 ? 0 : 1;
  double low = 0;
  double high = 1;
  for (int round = 0; round < 40; ++round) {
    const double middle = (low + high) / 2;
    (at(x1, x2, middle) < progress ? low : high) = middle;
  }
  return at(y1, y2, low);
}

}  // namespace cine
