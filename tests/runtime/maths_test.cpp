#include <limits>

#include "runtime/math/keyframes.hpp"
#include "tests/runtime/player_fixture.hpp"
#include "tests/support/catch.hpp"

namespace cine::test {
namespace {

cine_vec3 plain(const Vec3& point) {
  return {point.x, point.y, point.z};
}

cine_quat aim_from(const Vec3& eye, const Vec3& point) {
  const Quat turn = look_at(eye, point);
  return {turn.x, turn.y, turn.z, turn.w};
}

}  // namespace

TEST_CASE("seconds become flicks exactly, and nonsense becomes zero") {
  CHECK(cine_from_seconds(0.001) == 705'600);
  CHECK(cine_from_seconds(1.0 / 144) == 4'900'000);
  CHECK(cine_from_seconds(99'999'999) == 99'999'999 * CINE_SECOND);
  CHECK(cine_to_seconds(CINE_SECOND / 4) == 0.25);
  CHECK(cine_from_seconds(-1) == 0);
  CHECK(cine_from_seconds(std::numeric_limits<double>::quiet_NaN()) == 0);
  CHECK(cine_from_seconds(std::numeric_limits<double>::infinity()) > cine_from_seconds(1e9));
}

TEST_CASE("easings run from 0 to 1 and clamp outside") {
  CHECK(ease(Easing::Linear, 0.25) == 0.25);
  CHECK(ease(Easing::In, 0.25) == 0.0625);
  CHECK(ease(Easing::Out, 0.25) == 0.4375);
  CHECK(ease(Easing::InOut, 0.25) == 0.15625);
  CHECK(ease(Easing::InOut, 0.9) == Approx(0.972));
  CHECK(ease(Easing::Step, 0.999) == 0);
  for (const Easing easing :
       {Easing::Linear, Easing::In, Easing::Out, Easing::InOut, Easing::Step}) {
    CHECK(ease(easing, -0.4) == 0);
    CHECK(ease(easing, 1) == 1);
    CHECK(ease(easing, 1.9) == 1);
  }
}

TEST_CASE("angles wrap, and turn the short way") {
  CHECK(wrap_degrees(179) == 179);
  CHECK(wrap_degrees(180) == -180);
  CHECK(wrap_degrees(-180) == -180);
  CHECK(wrap_degrees(-181) == 179);
  CHECK(wrap_degrees(540) == -180);
  CHECK(wrap_degrees(725) == 5);
  CHECK(mix_headings({170, 0}, {-170, 0}, 0.25).yaw == Approx(175));
  CHECK(mix_headings({-170, 0}, {170, 0}, 0.25).yaw == Approx(-175));
  CHECK(mix_headings({0, 0}, {180, 0}, 0.5).yaw == Approx(-90));
  CHECK(mix_headings({0.1, 0}, {-179.9, 0}, 0.5).yaw == Approx(-89.9));
}

TEST_CASE("a direction gives a heading, with the keyed angles for what it leaves open") {
  struct Row {
    Vec3 direction;
    Heading heading;
  };
  for (const Row& row : std::vector<Row>{{{0, 0, 1}, {0, 0}},
                                         {{-1, 0, 0}, {90, 0}},
                                         {{0, 0, -1}, {-180, 0}},
                                         {{1, 1, 1}, {-45, -35.2644}},
                                         {{-3, -4, -5}, {149.0362, 34.4499}},
                                         {{0, 5, 0}, {33, -90}},
                                         {{0, -5, 0}, {33, 90}},
                                         {{0.00005, 0, 0}, {33, -12}},
                                         {{0.0002, 0, 0}, {-90, 0}}}) {
    CAPTURE(plain(row.direction));
    const Heading found = heading_along(row.direction, {33, -12});
    CHECK(found.yaw == Approx(row.heading.yaw).margin(1e-4));
    CHECK(found.pitch == Approx(row.heading.pitch).margin(1e-4));
  }
}

TEST_CASE("a camera looks at a point without roll, even straight down") {
  const double half = std::sqrt(0.5);
  CHECK(aim_from({0, 0, 5}, {0, 0, 0}) == NearTurn{0, 0, 0, 1});
  CHECK(aim_from({0, 0, -5}, {0, 0, 0}) == NearTurn{0, 1, 0, 0});
  CHECK(aim_from({5, 0, 0}, {0, 0, 0}) == NearTurn{0, half, 0, half});
  CHECK(aim_from({1, 2, 3}, {1, 2, 3}) == NearTurn{0, 0, 0, 1});
  CHECK(aim_from({0, 10, 0}, {0, 0, 0}) == NearTurn{-half, 0, 0, half});
  CHECK(aim_from({0, 0, 0}, {0, 10, 0}) == NearTurn{half, 0, 0, half});
  CHECK(aim_from({0, 30, -30}, {6, 0, 8}) == NearTurn{-0.025432, -0.942770, -0.324139, 0.073971});
}

TEST_CASE("the spline is centripetal, and rests on a repeated point") {
  const std::vector<Vec3> points{{0, 64, 0}, {1, 64, 0}, {1, 64, 0}, {40, 70, 30}, {41, 70, -20}};
  const auto along = [&](std::uint32_t to, double share) {
    const auto key_at = [&](std::uint32_t index) { return Key{.position = points[index]}; };
    return plain(leg_to(to, 5, PathMode::Spline, key_at).arc.position(share));
  };
  CHECK(along(1, 0.5) == Near{0.625, 64, 0, 1e-4});
  CHECK(along(2, 0.5) == Near{1, 64, 0, 0});
  CHECK(along(3, 0.5) == Near{17.995029, 66.624171, 16.225118, 1e-4});
  CHECK(along(3, 1) == Near{40, 70, 30, 0});
  CHECK(along(4, 0.5) == Near{42.891134, 70.377503, 10.019451, 1e-5});
}

TEST_CASE("points are placed on the ground, and rooted again") {
  FakeWorld game;
  game.ground = [](double x, double z) { return 0.25 * x - 0.1 * z; };
  const cine_world world = game.world();
  CHECK(cine_placed(&world, {-4, 2, 3}, 0) == Near{-4, 0.7, 3});
  CHECK(cine_rooted(&world, {8, 9, 10}, 0) == Near{8, 8, 10});
  game.ground = [](double, double) { return std::numeric_limits<double>::quiet_NaN(); };
  CHECK(cine_placed(&world, {1, 2, 3}, 0) == Near{1, 2, 3});
}

}  // namespace cine::test
