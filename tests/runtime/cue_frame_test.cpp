#include <cmath>

#include "tests/runtime/player_fixture.hpp"
#include "tests/support/catch.hpp"

// What a cue sheet gives to draw: shots, ramps and shake.

namespace cine::test {
namespace {

cine_vec3 eye_in(PlayerFixture& fixture) {
  return fixture->frame().camera.position;
}

cine_vec3 gaze_in(PlayerFixture& fixture) {
  return rotated(fixture->frame().camera.rotation, {0, 0, -1});
}

constexpr std::string_view kTremblingShot = R"(
    - {at: 0, do: shot, name: wide, pos: [0, 2, 9], look: ada, over: 0}
    - {at: 0.2, do: shake, amp: 0.3, over: 2})";

}  // namespace

TEST_CASE("a cut is from and to a member's head, and the sheet gives the lens") {
  PlayerFixture fixture(sheet(9, "[{at: 1, do: shot, name: his, pos: bo, look: well, over: 0}]"));
  fixture.start();
  CHECK_FALSE(fixture->frame().has_camera);
  CHECK(fixture.run(1) == Log{"1 shot his"});
  const cine_camera camera = fixture->frame().camera;
  CHECK(camera.position == Near{3, 1.5, 10});
  CHECK(camera.rotation == NearTurn{-0.172674, -0.462720, -0.092412, 0.864600});
  CHECK(camera.fov == 45);

  fixture.game.cast.erase("bo");
  CHECK_FALSE(fixture->frame().has_camera);
}

TEST_CASE("a dolly eases from where the camera is, also through a wait") {
  PlayerFixture fixture(sheet(9, R"(
    - {at: 0, do: shot, name: from, pos: [0, 2, 8], look: [0, 2, 0], over: 0}
    - {at: 1, do: shot, name: to, pos: [8, 2, 0], look: [0, 2, 0], fov: 77, over: 4}
    - {at: 1, do: walk, who: ada, to: well, gear: null}
    - {at: 1, do: wait, who: ada})"));
  fixture.start(1);
  CHECK(eye_in(fixture) == Near{0, 2, 8, 0});
  fixture.run(1);  // A quarter of the time is 5/32 of the way.
  CHECK(eye_in(fixture) == Near{1.25, 2, 6.75});
  CHECK(fixture->frame().camera.fov == 50);
  fixture.run(1);
  CHECK(gaze_in(fixture) == Near{-std::sqrt(0.5), 0, -std::sqrt(0.5)});
  fixture.run(2);
  CHECK(eye_in(fixture) == Near{8, 2, 0, 0});
  CHECK(fixture->frame().cue_time == secs(1));
}

TEST_CASE("a dolly that is interrupted or repeated does not jump") {
  PlayerFixture fixture(sheet(9, R"(
    - {at: 0, do: shot, name: a, pos: [0, 2, 0], look: well, over: 0}
    - {at: 0, do: shot, name: b, pos: [8, 2, 0], look: well, over: 2}
    - {at: 1, do: shot, name: b, pos: [8, 2, 0], look: well, over: 2}
    - {at: 2, do: shot, name: c, pos: [6, 6, 0], look: well, over: 2})"));
  fixture.start(1);
  CHECK(eye_in(fixture) == Near{4, 2, 0});
  fixture.run(1);
  CHECK(eye_in(fixture) == Near{6, 2, 0});
  fixture.run(1);
  CHECK(eye_in(fixture) == Near{6, 4, 0});
}

TEST_CASE("a dolly turns the short way across the half turn") {
  PlayerFixture fixture(sheet(9, R"(
    - {at: 0, do: shot, name: left, pos: [0, 0], look: [-1, 9], over: 0}
    - {at: 0, do: shot, name: right, pos: [0, 0], look: [1, 9], over: 2})"));
  fixture.start(1);
  CHECK(gaze_in(fixture) == Near{0, 0, 1});
}

TEST_CASE("a shot follows a member in the world's frame or the body's") {
  PlayerFixture fixture(sheet(9, R"(
    - {at: 0, do: shot, name: a, pos: [0, 2, 2], look: ada, follows: ada, over: 0}
    - {at: 1, do: shot, name: b, pos: [0, 2, 2], look: ada, follows: ada, frame: body, over: 0})"));
  fixture.game.cast["ada"] = {{2, 1, 3}, turned(90)};
  fixture.game.ground = [](double, double) { return 50.0; };
  fixture.start();
  CHECK(eye_in(fixture) == Near{2, 3, 5});
  fixture.run(1);
  CHECK(eye_in(fixture) == Near{4, 3, 3});
}

TEST_CASE("a shot stands on the ground as it is now") {
  PlayerFixture fixture(
      sheet(9, "[{at: 0, do: shot, name: a, pos: [0, 30, -30], look: ledge, over: 0}]"));
  fixture.game.ground = [](double x, double z) { return 0.25 * x - 0.1 * z; };
  fixture.start();
  CHECK(eye_in(fixture) == Near{0, 33, -30});
  const cine_target ledge = fixture.last(CINE_EVENT_SHOT).as.shot.look;
  cine_vec3 position{};
  CHECK(cine_player_resolve(fixture.get(), &ledge, &position));
  CHECK(position == Near{-4, 0.7, 3});
  fixture.game.ground = [](double x, double z) { return 5 + 0.25 * x - 0.1 * z; };
  CHECK(eye_in(fixture) == Near{0, 38, -30});
}

TEST_CASE("the origin carries the piece, but not the marks that the game has placed") {
  PlayerFixture fixture(sheet(9, R"(
    - {at: 0, do: shot, name: a, pos: [0, 2, 4], look: [0, 2, 0], over: 0}
    - {at: 0, do: walk, who: ada, to: well, gear: null}
    - {at: 0, do: walk, who: bo, to: drifter, gear: null})"));
  fixture->configure([](cine_settings& settings) {
    settings.origin = {{3e7, 0, 100}, turned(90)};
  });
  fixture.start();
  CHECK(eye_in(fixture) == Near{3e7 + 4, 2, 100});
  CHECK(gaze_in(fixture) == Near{-1, 0, 0});
  CHECK(fixture.orders(0).walk.position == Near{3e7 + 8, 0, 94});
  CHECK(fixture.orders(1).walk.position == Near{3e7, 0, 100});
  CHECK(cine_player_place_mark(fixture.get(), "drifter", {1, 2, 3}) == CINE_OK);
  CHECK(cine_player_place_mark(fixture.get(), "well", {4, 0, 5}) == CINE_OK);
  CHECK(cine_player_place_mark(fixture.get(), "moon", {4, 0, 5}) == CINE_ERROR_NOT_FOUND);
  CHECK(fixture.orders(0).walk.position == Near{4, 0, 5});
  CHECK(fixture.orders(1).walk.position == Near{1, 2, 3});
}

TEST_CASE("fades and bars ramp straight from where they stand") {
  PlayerFixture fixture(sheet(9, R"(
    - {at: 0, do: fade, to: 1, over: 0}
    - {at: 0, do: bars, on: true, over: 1}
    - {at: 0.5, do: fade, to: 0, over: 2}
    - {at: 0.5, do: bars, on: false, over: 1})"));
  const auto levels = [&] { return std::vector{fixture->frame().fade, fixture->frame().bars}; };
  fixture.start();
  CHECK(levels() == std::vector{1.0, 0.0});
  fixture.run(0.5);
  CHECK(levels() == std::vector{1.0, 0.5});
  fixture.run(0.5);
  CHECK(levels() == std::vector{0.75, 0.25});
  fixture.run(5);
  CHECK(levels() == std::vector{0.0, 0.0});
}

TEST_CASE("a shake dies down, and moves the frame's camera but not the pose") {
  PlayerFixture fixture(sheet(9, kTremblingShot));
  fixture.start(0.2);
  CHECK(cine_player_shaken(fixture.get()) == Near{-0.024927, 0.004460, -0.089432});
  fixture.run(1);
  CHECK(fixture->frame().shake == Near{-0.071797, -0.013331, 0.028097});
  CHECK(eye_in(fixture) == Near{-0.071797, 2 - 0.013331, 9.028097});
  cine_camera pose{};
  CHECK(cine_player_pose(fixture.get(), &pose));
  CHECK(pose.position == Near{0, 2, 9, 0});
  fixture.run(1);
  CHECK(eye_in(fixture) == Near{0, 2, 9, 0});
}

TEST_CASE("the host may scale a shake, turn it off, or change its tremor") {
  PlayerFixture fixture(sheet(9, kTremblingShot));
  fixture.start(1.2);
  fixture->configure([](cine_settings& settings) { settings.shake_scale = 0; });
  CHECK(eye_in(fixture) == Near{0, 2, 9, 0});
  fixture->configure([](cine_settings& settings) {
    settings.shake_scale = 2;
    settings.tremor_weights = {0, 1, 0};
    settings.tremor_rates = {0, 1, 0};
  });
  CHECK(fixture->frame().shake == Near{0, 0.3 * std::sin(1.2), 0});
}

TEST_CASE("a released camera stays released, and the last shot can be carried on") {
  PlayerFixture fixture(sheet(2, R"(
    - {at: 0, do: shot, name: a, pos: [0, 2, 9], look: ada, over: 0}
    - {at: 1, do: shot, name: b, pos: [1, 1, 1], look: well, follows: bo, over: 0})"));
  CHECK(cine_player_release_camera(fixture.get()) == CINE_ERROR_STATE);
  fixture.start();
  CHECK(cine_player_release_camera(fixture.get()) == CINE_OK);
  fixture.run(1.5);
  CHECK_FALSE(fixture->frame().has_camera);

  fixture.run(9);
  fixture.game.cast["bo"] = standing({20, 0, 0});
  cine_shot shot = fixture.last(CINE_EVENT_SHOT).as.shot;
  cine_camera camera{};
  CHECK(cine_player_view(fixture.get(), &shot, &camera));
  CHECK(camera.position == Near{21, 1, 1});
  shot.follows = 2;
  CHECK_FALSE(cine_player_view(fixture.get(), &shot, &camera));
}

}  // namespace cine::test
