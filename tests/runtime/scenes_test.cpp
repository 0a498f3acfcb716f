#include <cmath>

#include "runtime/math/vector.hpp"
#include "tests/runtime/generated.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

namespace cine::test {
namespace {

constexpr cine_time kSceneTick = CINE_SECOND / 20;

cine_camera camera_at(PlayerFixture& fixture, double tick) {
  fixture->seek(secs(tick / 20));
  fixture.take();
  cine_camera camera{};
  if (!cine_player_pose(fixture.get(), &camera)) throw std::runtime_error("there is no camera");
  return camera;
}

cine_vec3 gaze_at(PlayerFixture& fixture, double tick) {
  return rotated(camera_at(fixture, tick).rotation, {0, 0, -1});
}

cine_transform actor_at(PlayerFixture& fixture, double tick) {
  fixture->seek(secs(tick / 20));
  fixture.take();
  cine_transform stance{};
  if (!cine_player_actor(fixture.get(), 0, &stance)) throw std::runtime_error("there is no actor");
  return stance;
}

cine_vec3 facing_at(PlayerFixture& fixture, double tick) {
  return rotated(actor_at(fixture, tick).rotation, {0, 0, 1});
}

/// The direction of a yaw and a pitch as scenes write them, within some degrees.
Near towards(double yaw, double pitch, double within = 0.001) {
  const double level = std::cos(to_radians(pitch));
  return {-std::sin(to_radians(yaw)) * level, -std::sin(to_radians(pitch)),
          std::cos(to_radians(yaw)) * level, to_radians(within)};
}

std::string swoop(std::string_view options) {
  return scene(300, fmt::format(R"(
  - type: camera
    {}
    keyframes:
      - {{tick: 0, position: [150, 90, -10], fov: 70, yaw: 170, pitch: 15}}
      - {{tick: 150, position: [130, 80, -30], fov: 85, yaw: -170, pitch: -30, interpolation: ease_in_out}}
      - {{tick: 300, position: [115, 75, -42], fov: 70, yaw: 90, pitch: 0}}
  - type: actor_motion
    actor_id: ada
    keyframes: [{{tick: 0, position: [120, 64, -50]}}, {{tick: 300, position: [135, 64, -20]}}])",
                                options));
}

std::string stroll(std::string_view options) {
  return scene(200, fmt::format(R"(
  - type: actor_motion
    actor_id: ada
    {}
    keyframes:
      - {{tick: 10, position: [0, 64, 0], yaw: 170}}
      - {{tick: 20, position: [10, 64, 0], yaw: -170, pitch: 20}}
      - {{tick: 110, position: [10, 68, 30], yaw: 90}})",
                                options));
}

constexpr std::string_view kFireworks = R"(
  - type: effect
    id: sky
    keyframes:
      - {tick: 0, sound: {name: fuse, volume: 0.5, pitch: 2}}
      - {tick: 20, sound: bang, particle: {type: spark, count: 9, offset: [1, 2, 3], speed: 4}}
      - {tick: 40, sound: cheer}
  - type: actor_action
    actor_id: ada
    keyframes: [{tick: 20, pose: crouching, head_yaw: 30, equipment: {helmet: pot}}])";

}  // namespace

TEST_CASE("a camera takes the arriving key's easing, also between ticks") {
  PlayerFixture fixture(swoop(""));
  CHECK(camera_at(fixture, 0).position == Near{150, 90, -10});
  CHECK(camera_at(fixture, 30).position == Near{147.92, 88.96, -12.08});
  CHECK(camera_at(fixture, 150.5).position == Near{129.95, 80 - 1.0 / 60, -30.04});
  CHECK(camera_at(fixture, 200).fov == Approx(80));
  CHECK(camera_at(fixture, 300).position == Near{115, 75, -42});
}

TEST_CASE("a spline passes each key on its tick") {
  PlayerFixture fixture(swoop("path-mode: spline"));
  CHECK(camera_at(fixture, 75).position == Near{139.892518, 84.734404, -20.361708});
  CHECK(camera_at(fixture, 150).position == Near{130, 80, -30});
  CHECK(camera_at(fixture, 225).position == Near{122.428885, 77.324269, -36.239324});
}

TEST_CASE("a camera looks as its mode says") {
  SECTION("keyed angles turn the short way") {
    PlayerFixture fixture(swoop(""));
    CHECK(gaze_at(fixture, 75) == towards(180, -7.5));
    CHECK(gaze_at(fixture, 225) == towards(140, -15));
  }
  SECTION("at a point") {
    PlayerFixture fixture(swoop("look-at: {mode: static, target: [120.5, 75, -45]}"));
    CHECK(gaze_at(fixture, 0) == towards(139.8739, 18.1438));
    CHECK(gaze_at(fixture, 270) == towards(-155.1576, 9.5394));
  }
  SECTION("at an actor's feet at the same instant") {
    PlayerFixture fixture(swoop("look-at: {mode: actor, target-actor: ada}"));
    CHECK(gaze_at(fixture, 200) == towards(-51.3402, 65.9283));
  }
  SECTION("along the path, with no snap on arrival") {
    PlayerFixture fixture(swoop("look-at: {mode: forward}"));
    CHECK(gaze_at(fixture, 0) == towards(135, 19.4712));
    CHECK(gaze_at(fixture, 300) == towards(128.6598, 14.5898));
  }
}

TEST_CASE("a camera straight above its target keeps its keyed yaw and its lens") {
  PlayerFixture fixture(scene(30, R"(
  - type: camera
    path-mode: spline
    look-at: {mode: static, target: [0, 0, 0]}
    keyframes:
      - {tick: 0, position: [0, 30, 0], yaw: 90, fov: 20}
      - {tick: 10, position: [0, 20, 0], fov: 60}
      - {tick: 20, position: [0, 10, 0], fov: 60}
      - {tick: 30, position: [0, 5, 0], fov: 20})"));
  const cine_camera camera = camera_at(fixture, 13);
  CHECK(rotated(camera.rotation, {0, 0, -1}) == Near{0, -1, 0});
  CHECK(rotated(camera.rotation, {0, 1, 0}) == Near{-1, 0, 0});
  CHECK(camera.fov == 60);
}

TEST_CASE("the camera that began last shows, and holds its last key") {
  PlayerFixture fixture(scene(99, R"(
  - {type: camera, id: b, keyframes: [{tick: 20, position: [0, 5, 0]}, {tick: 30, position: [0, 6, 0], interpolation: step}]}
  - {type: camera, id: a, keyframes: [{tick: 10, position: [0, 0, 0]}, {tick: 50, position: [4, 0, 0]}]})"));
  fixture.start(0.49);
  CHECK_FALSE(fixture->frame().has_camera);
  CHECK(camera_at(fixture, 19).position == Near{0.9, 0, 0});
  CHECK(camera_at(fixture, 20).position == Near{0, 5, 0});
  CHECK(camera_at(fixture, 29.9).position == Near{0, 5, 0});
  CHECK(camera_at(fixture, 40).position == Near{0, 6, 0});
}

TEST_CASE("an actor waits at its start, and then faces as its track says") {
  SECTION("along its path, with no snap on arrival") {
    PlayerFixture fixture(stroll(""));
    CHECK(actor_at(fixture, 9).position == Near{1, 2, 3});
    CHECK(actor_at(fixture, 15).position == Near{5, 64, 0});
    CHECK(facing_at(fixture, 15) == towards(-90, 0));
    CHECK(facing_at(fixture, 150) == towards(0, -7.5946));
  }
  SECTION("by keyed angles, the short way") {
    PlayerFixture fixture(stroll("heading: fixed"));
    CHECK(facing_at(fixture, 15) == towards(180, 10));
    CHECK(facing_at(fixture, 65) == towards(140, 20));
  }
  SECTION("at a point") {
    PlayerFixture fixture(stroll("heading: fixed\n    look_at: [0, 66, 10]"));
    CHECK(facing_at(fixture, 15) == towards(26.5651, -10.1421));
  }
}

TEST_CASE("the point that an actor looks at moves from key to key") {
  PlayerFixture fixture(scene(40, R"(
  - type: actor
    id: ada
    keyframes:
      - {tick: 0, position: [0, 64, 0], look_at: [0, 64, 10]}
      - {tick: 20, position: [10, 64, 0], look_at: [20, 70, 0], interpolation: ease_in_out}
      - {tick: 40, position: [10, 64, 10]})"));
  CHECK(facing_at(fixture, 10) == towards(-45, -22.9898));
  CHECK(facing_at(fixture, 30) == towards(-116.5650, -28.2205));
}

TEST_CASE("a scene's effects and actions carry their fields") {
  PlayerFixture fixture(scene(40, kFireworks));
  CHECK(fixture.start(5) == Log{"0 start", "0 sound fuse", "1 sound bang", "1 particle spark",
                                "1 act ada", "2 sound cheer", "2 end"});
  const cine_event fuse = fixture.all(CINE_EVENT_SOUND).front();
  CHECK(std::string(fuse.name) == "sky");
  CHECK(fuse.as.sound.volume == 0.5);
  CHECK(fuse.as.sound.pitch == 2);
  const auto sparks = fixture.last(CINE_EVENT_PARTICLE).as.particle;
  CHECK(sparks.count == 9);
  CHECK(sparks.offset == Near{1, 2, 3});
  const auto act = fixture.last(CINE_EVENT_ACT).as.act;
  CHECK(std::string(act.pose) == "CROUCHING");
  CHECK(act.action == nullptr);
  CHECK(act.head_yaw == 30);
  CHECK_FALSE(act.tilts_head);
  CHECK(std::string(values_of(fixture.asset(), act.equipment).at(0).name) == "helmet");
}

TEST_CASE("a seek keeps the actions and makes no noise") {
  PlayerFixture fixture(scene(40, kFireworks));
  fixture.start(1.9);
  CHECK(fixture->seek(secs(1.5)) == CINE_OK);
  CHECK(fixture.take() == Log{"0 reset", "0 start", "1 act ada"});
  CHECK(fixture.last(CINE_EVENT_ACT).skipped);
  CHECK(fixture.run(1) == Log{"2 sound cheer", "2 end"});
  fixture->seek(CINE_NEVER);
  CHECK(fixture.take().back() == "2 end");
}

TEST_CASE("pause and speed scale the time that is added, and lose none of it") {
  PlayerFixture fixture(scene(40, kFireworks));
  fixture.start();
  fixture->configure([](cine_settings& settings) { settings.paused = true; });
  CHECK(fixture.run(9).empty());
  fixture->configure([](cine_settings& settings) {
    settings.paused = false;
    settings.speed = 0.25;
  });
  for (int count = 0; count < 400; ++count) fixture->advance(1);
  fixture.take();
  CHECK(fixture->time() == 100);
  fixture->configure([](cine_settings& settings) { settings.speed = 2; });
  fixture.run(0.25);
  CHECK(fixture->time() == 100 + secs(0.5));
}

TEST_CASE("a camera far from the origin moves without jitter") {
  PlayerFixture fixture(scene(20, R"(
  - type: camera
    path-mode: spline
    keyframes:
      - {tick: 0, position: [29999999.001, 70, -29999999]}
      - {tick: 20, position: [29999999.003, 70, -29999999]})"));
  for (int tick = 0; tick <= 20; ++tick) {
    CHECK(camera_at(fixture, tick).position ==
          Near{29999999.001 + tick * 1e-4, 70, -29999999, 2e-8});
  }
}

TEST_CASE("keys come back within a millimetre and a hundredth of a degree", "[property]") {
  // The last extents are too wide for compact keys.
  constexpr std::array kExtents{0.1, 30.0, 1700.0, 16'777.0, 17'000.0, 9e8};
  for (unsigned seed = 0; seed < rounds(12); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto coordinate = [&] {
      return random.between(0, kExtents[seed % kExtents.size()]) - 3e7;
    };
    std::vector<std::array<double, 6>> keys;
    std::string text = "\n  - type: camera\n    keyframes:";
    for (int tick = 0; tick < 8; ++tick) {
      keys.push_back({coordinate(), coordinate(), coordinate(), random.between(-180, 180),
                      random.between(-90, 90), random.between(1, 179)});
      const auto [x, y, z, yaw, pitch, fov] = keys.back();
      text +=
          fmt::format("\n    - {{tick: {}, position: [{}, {}, {}], yaw: {}, pitch: {}, fov: {}}}",
                      tick, x, y, z, yaw, pitch, fov);
    }
    PlayerFixture fixture(scene(20, text));
    fixture.start();
    for (const auto& [x, y, z, yaw, pitch, fov] : keys) {
      const cine_camera camera = fixture->frame().camera;
      REQUIRE(camera.position == Near{x, y, z, 0.001});
      REQUIRE(rotated(camera.rotation, {0, 0, -1}) == towards(yaw, pitch, 0.01));
      REQUIRE(camera.fov == Approx(fov).margin(0.01));
      fixture->advance(kSceneTick);
      fixture.take();
    }
  }
}

TEST_CASE("rounding neither reverses a near half turn nor swings a short leg") {
  PlayerFixture turning(scene(20, R"(
  - type: camera
    keyframes: [{tick: 0, position: [0, 0, 0], yaw: 0}, {tick: 20, position: [0, 0, 0], yaw: 179.998}])"));
  CHECK(gaze_at(turning, 10) == towards(90, 0, 0.01));

  PlayerFixture creeping(scene(20, R"(
  - type: camera
    look-at: {mode: forward}
    keyframes:
      - {tick: 0, position: [0, 0, 0]}
      - {tick: 10, position: [0.0014, 0, 0.0028]}
      - {tick: 20, position: [9000, 0, 0]})"));
  CHECK(gaze_at(creeping, 5) == towards(-26.5651, 0, 0.01));
}

TEST_CASE("a cut ends the spline of a camera and of an actor, and their headings along it") {
  const std::string_view keys = R"([
      {tick: 0, position: [0, 2, 0]}, {tick: 20, position: [8, 2, 0]},
      {tick: 40, position: [-30, 2, 40], interpolation: step}, {tick: 60, position: [-30, 2, 36]}])";
  PlayerFixture fixture(scene(60, fmt::format(R"(
  - {{type: camera, path-mode: spline, look-at: {{mode: forward}}, keyframes: {0}}}
  - {{type: actor_motion, actor_id: ada, path_mode: spline, keyframes: {0}}})",
                                              keys)));
  const auto check_at = [&](double tick, const Near& position, const Near& direction) {
    CAPTURE(tick);
    CHECK(camera_at(fixture, tick).position == position);
    CHECK(actor_at(fixture, tick).position == position);
    CHECK(gaze_at(fixture, tick) == direction);
    CHECK(facing_at(fixture, tick) == direction);
  };
  check_at(15, {6, 2, 0}, towards(-90, 0));
  check_at(39, {8, 2, 0}, towards(-90, 0));
  check_at(40, {-30, 2, 40}, towards(180, 0));
  check_at(45, {-30, 2, 39}, towards(180, 0));
}

TEST_CASE("an actor does not look at a key's point before the cut to that key") {
  PlayerFixture fixture(scene(20, R"(
  - type: actor_motion
    actor_id: ada
    heading: keyed
    keyframes:
      - {tick: 0, position: [0, 0, 0], yaw: 0}
      - {tick: 20, position: [0, 0, 0], look_at: [5, 0, 0], interpolation: step})"));
  CHECK(facing_at(fixture, 19) == towards(0, 0));
  CHECK(facing_at(fixture, 20) == towards(-90, 0));
}

}  // namespace cine::test
