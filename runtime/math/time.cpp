#include "runtime/math/time.hpp"

namespace cine {

Time from_seconds(double seconds) {
  // Scaled apart, so that whole seconds stay exact beyond 2^53 flicks.
  const double whole = std::floor(seconds);
  const double rest = (seconds - whole) * static_cast<double>(kSecond);
  return static_cast<Time>(whole) * kSecond + std::llround(rest);
}

}  // namespace cine
