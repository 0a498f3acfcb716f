#include "tests/director/director_fixture.hpp"

namespace cine::test::directing {
namespace {

RigSource rig_with_slow_camera(const std::string& blend_in) {
  return {{"name: slow, blend_in: {" + blend_in + "}, body: {fixed: {position: [16, 0, 0]}}"}};
}

}  // namespace

TEST_CASE("each curve has its weight a quarter of the way through") {
  const std::map<cine_curve, double> weights{{CINE_CURVE_CUT, 1},
                                             {CINE_CURVE_LINEAR, 0.25},
                                             {CINE_CURVE_EASE_IN, 0.0625},
                                             {CINE_CURVE_EASE_OUT, 0.4375},
                                             {CINE_CURVE_EASE_IN_OUT, 0.15625}};
  for (const auto& [curve, weight] : weights) {
    const DirectorFixture fixture(RigSource{});
    fixture.request("east", {.blend = 4, .curve = curve});
    fixture.advance(1);
    CHECK(fixture.x() == Approx(10 * weight));
    CHECK(cine_director_is_blending(fixture.get()) == (weight < 1));
  }
}

TEST_CASE("a custom curve is a cubic Bezier") {
  const DirectorFixture fixture(RigSource{});
  cine_request asked = request_for("east");
  // With these handles x is t, and y is t cubed.
  asked.blend = {CINE_CURVE_CUSTOM, CINE_SECOND, 1.0F / 3, 0, 2.0F / 3, 0};
  REQUIRE(cine_director_request(fixture.get(), &asked, nullptr) == CINE_OK);
  fixture.advance(0.5);
  CHECK(fixture.where() == "1.25 0 0");
}

TEST_CASE("a blend's time is the release's, the request's, the camera's or the director's") {
  const DirectorFixture fixture(rig_with_slow_camera("curve: ease_in, secs: 2"));
  SECTION("the camera's, with its curve") {
    fixture.request("slow");
    fixture.advance(1);
    CHECK(fixture.x() == Approx(4));
  }
  SECTION("the request's, with the director's curve") {
    fixture.request("slow", {.blend = 4});
    fixture.advance(1);
    CHECK(fixture.x() == Approx(4));
    CHECK(fixture.stats().blend == 0.25);
  }
  SECTION("the release's, with the request's curve") {
    const std::uint32_t over = fixture.request("home", {.priority = 99});
    fixture.request("slow", {.blend = 4, .curve = CINE_CURVE_EASE_OUT});
    cine_director_release(fixture.get(), over, 8 * CINE_SECOND);
    fixture.advance(4);
    CHECK(fixture.x() == Approx(12));
  }
  SECTION("not that of releasing what was hidden") {
    fixture.request("west", {.priority = 1});
    cine_director_release_view(fixture.get(), "west", 8 * CINE_SECOND);
    fixture.request("east");
    fixture.advance(0.5);
    CHECK(fixture.x() == Approx(5));
  }
}

TEST_CASE("a camera's blend time counts only above 0") {
  for (const char* blend_in : {"curve: ease_in, secs: 0", "curve: cut, secs: 0"}) {
    const DirectorFixture fixture(rig_with_slow_camera(blend_in));
    fixture.request("slow", {.curve = CINE_CURVE_LINEAR});
    fixture.advance(0.5);
    CHECK(fixture.x() == Approx(8));
  }
  const DirectorFixture fixture(rig_with_slow_camera("curve: cut"));
  fixture.request("slow");
  CHECK(fixture.x() == 16);
}

TEST_CASE("every channel blends, and rotation takes the short way") {
  const DirectorFixture fixture(
      RigSource{{"name: a, lens: {fov: 40, near: 1, far: 100, ortho_size: 2, focus: 4}, "
                 "body: {fixed: {position: [0, 0, 0], yaw: 170}}",
                 "name: b, lens: {fov: 80, near: 3, far: 300, ortho_size: 6, focus: 8}, "
                 "body: {fixed: {position: [2, 4, 6], yaw: -170}}"}});
  fixture.request("a", kCut);
  fixture.request("b");
  fixture.advance(0.5);
  CHECK(fixture.where() == "1 2 3");
  CHECK(fixture.facing() == "0 0 -1");
  CHECK(fixture.fov() == Approx(60));
  CHECK(fixture.output().near_plane == Approx(2));
  CHECK(fixture.output().far_plane == Approx(200));
  CHECK(fixture.output().ortho_size == Approx(4));
  CHECK(fixture.output().focus == Approx(6));
  cine_director_write_focus(fixture.get(), false);
  CHECK(fixture.output().focus == 0);
}

TEST_CASE("an unspecified focus borrows the other end's, and projection changes halfway") {
  const DirectorFixture fixture(RigSource{
      {"name: map, lens: {ortho_size: 6, focus: 8}, body: {fixed: {position: [0, 9, 0]}}"}});
  fixture.request("map");
  fixture.advance(0.49);
  CHECK(fixture.output().focus == 8);
  CHECK(fixture.output().ortho_size == 0);
  fixture.advance(0.02);
  CHECK(fixture.output().ortho_size == 6);
}

TEST_CASE("an interrupted blend goes on from where the camera is") {
  const DirectorFixture fixture(RigSource{});
  fixture.request("east");
  fixture.advance(0.4);
  fixture.request("west");
  CHECK(fixture.x() == Approx(4));
  fixture.advance(0.5);
  CHECK(fixture.x() == Approx(-3));
}

TEST_CASE("the director's modifiers do not count twice as a blend opens") {
  const DirectorFixture fixture(RigSource{.modifiers = "{zoom: {blend_time: 0}}"});
  cine_director_set_zoomed(fixture.get(), true);
  fixture.advance(1);
  fixture.request("east");
  CHECK(fixture.fov() == Approx(42));
  fixture.advance(0.5);
  CHECK(fixture.fov() == Approx(42));
}

TEST_CASE("a camera's own modifiers fade with it") {
  const DirectorFixture fixture(
      RigSource{{"name: scope, modifiers: [{zoom: {blend_time: 0}}], "
                 "body: {fixed: {position: [0, 0, 0]}}"}});
  cine_director_set_zoomed(fixture.get(), true);
  fixture.request("scope");
  fixture.advance(0.5);
  CHECK(fixture.fov() == Approx(56));
}

TEST_CASE("a modifier of the director that the next body escapes does not let go at once") {
  const DirectorFixture fixture(
      rig_seen_from("third_person: {target: ada}", "{zoom: {blend_time: 0}}"));
  cine_director_set_zoomed(fixture.get(), true);
  fixture.advance(1);
  CHECK(fixture.where() == "0 1.6 -1.8");
  fixture.request("east");
  CHECK(fixture.where() == "0 1.6 -1.8");
  CHECK(fixture.fov() == Approx(42));
  fixture.advance(1);
  CHECK(fixture.where() == "10 0 0");
  CHECK(fixture.fov() == Approx(42));
}

}  // namespace cine::test::directing
