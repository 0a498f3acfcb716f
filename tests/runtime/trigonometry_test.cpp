#include "runtime/math/trigonometry.hpp"

#include <random>

#include "tests/support/catch.hpp"

namespace cine::test {

TEST_CASE("cine's own trigonometry agrees with the C library's") {
  std::mt19937_64 random(1);
  std::uniform_real_distribution<double> any(-1, 1);
  double worst = 0;
  for (int round = 0; round < 100'000; ++round) {
    const double angle = any(random) * (round % 2 == 0 ? 7 : 1e5);
    const double y = any(random);
    const double x = any(random) * (round % 3 == 0 ? 1e-4 : 1);
    worst = std::max({worst, std::abs(sine_and_cosine(angle).sine - std::sin(angle)),
                      std::abs(sine_and_cosine(angle).cosine - std::cos(angle)),
                      std::abs(arc_tangent(y, x) - std::atan2(y, x))});
  }
  CHECK(worst < 5e-16);
  for (const double y : {-2.0, -0.0, 0.0, 2.0}) {
    for (const double x : {-2.0, -0.0, 0.0, 2.0}) CHECK(arc_tangent(y, x) == std::atan2(y, x));
  }
  CHECK(sine_and_cosine(0).cosine == 1);
  CHECK(std::abs(sine_and_cosine(1e300).sine) <= 1);
}

}  // namespace cine::test
