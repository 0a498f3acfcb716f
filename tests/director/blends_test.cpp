#include "tests/director/studio.hpp"

namespace cine::test::filming {
namespace {

Rig rig_with_slow_camera(const std::string& blend_in) {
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
    const Studio studio(Rig{});
    studio.request("east", {.blend = 4, .curve = curve});
    studio.advance(1);
    CHECK(studio.x() == Approx(10 * weight));
    CHECK(cine_director_is_blending(studio.get()) == (weight < 1));
  }
}

TEST_CASE("a custom curve is a cubic Bezier") {
  const Studio studio(Rig{});
  cine_request asked = request_for("east");
  // With these handles x is t, and y is t cubed.
  asked.blend = {CINE_CURVE_CUSTOM, CINE_SECOND, 1.0F / 3, 0, 2.0F / 3, 0};
  REQUIRE(cine_director_request(studio.get(), &asked, nullptr) == CINE_OK);
  studio.advance(0.5);
  CHECK(studio.where() == "1.25 0 0");
}

TEST_CASE("a blend's time is the release's, the request's, the camera's or the director's") {
  const Studio studio(rig_with_slow_camera("curve: ease_in, secs: 2"));
  SECTION("the camera's, with its curve") {
    studio.request("slow");
    studio.advance(1);
    CHECK(studio.x() == Approx(4));
  }
  SECTION("the request's, with the director's curve") {
    studio.request("slow", {.blend = 4});
    studio.advance(1);
    CHECK(studio.x() == Approx(4));
    CHECK(studio.stats().blend == 0.25);
  }
  SECTION("the release's, with the request's curve") {
    const std::uint32_t over = studio.request("home", {.priority = 99});
    studio.request("slow", {.blend = 4, .curve = CINE_CURVE_EASE_OUT});
    cine_director_release(studio.get(), over, 8 * CINE_SECOND);
    studio.advance(4);
    CHECK(studio.x() == Approx(12));
  }
  SECTION("not that of releasing what was hidden") {
    studio.request("west", {.priority = 1});
    cine_director_release_view(studio.get(), "west", 8 * CINE_SECOND);
    studio.request("east");
    studio.advance(0.5);
    CHECK(studio.x() == Approx(5));
  }
}

TEST_CASE("a camera's blend time counts only above 0") {
  for (const char* blend_in : {"curve: ease_in, secs: 0", "curve: cut, secs: 0"}) {
    const Studio studio(rig_with_slow_camera(blend_in));
    studio.request("slow", {.curve = CINE_CURVE_LINEAR});
    studio.advance(0.5);
    CHECK(studio.x() == Approx(8));
  }
  const Studio studio(rig_with_slow_camera("curve: cut"));
  studio.request("slow");
  CHECK(studio.x() == 16);
}

TEST_CASE("every channel blends, and rotation takes the short way") {
  const Studio studio(
      Rig{{"name: a, lens: {fov: 40, near: 1, far: 100, ortho_size: 2, focus: 4}, "
           "body: {fixed: {position: [0, 0, 0], yaw: 170}}",
           "name: b, lens: {fov: 80, near: 3, far: 300, ortho_size: 6, focus: 8}, "
           "body: {fixed: {position: [2, 4, 6], yaw: -170}}"}});
  studio.request("a", kCut);
  studio.request("b");
  studio.advance(0.5);
  CHECK(studio.where() == "1 2 3");
  CHECK(studio.facing() == "0 0 -1");
  CHECK(studio.fov() == Approx(60));
  CHECK(studio.output().near_plane == Approx(2));
  CHECK(studio.output().far_plane == Approx(200));
  CHECK(studio.output().ortho_size == Approx(4));
  CHECK(studio.output().focus == Approx(6));
  cine_director_write_focus(studio.get(), false);
  CHECK(studio.output().focus == 0);
}

TEST_CASE("an unspecified focus borrows the other end's, and projection changes halfway") {
  const Studio studio(
      Rig{{"name: map, lens: {ortho_size: 6, focus: 8}, body: {fixed: {position: [0, 9, 0]}}"}});
  studio.request("map");
  studio.advance(0.49);
  CHECK(studio.output().focus == 8);
  CHECK(studio.output().ortho_size == 0);
  studio.advance(0.02);
  CHECK(studio.output().ortho_size == 6);
}

TEST_CASE("an interrupted blend goes on from where the camera is") {
  const Studio studio(Rig{});
  studio.request("east");
  studio.advance(0.4);
  studio.request("west");
  CHECK(studio.x() == Approx(4));
  studio.advance(0.5);
  CHECK(studio.x() == Approx(-3));
}

TEST_CASE("the director's modifiers do not count twice as a blend opens") {
  const Studio studio(Rig{.modifiers = "{zoom: {blend_time: 0}}"});
  cine_director_set_zoomed(studio.get(), true);
  studio.advance(1);
  studio.request("east");
  CHECK(studio.fov() == Approx(42));
  studio.advance(0.5);
  CHECK(studio.fov() == Approx(42));
}

TEST_CASE("a camera's own modifiers fade with it") {
  const Studio studio(
      Rig{{"name: scope, modifiers: [{zoom: {blend_time: 0}}], "
           "body: {fixed: {position: [0, 0, 0]}}"}});
  cine_director_set_zoomed(studio.get(), true);
  studio.request("scope");
  studio.advance(0.5);
  CHECK(studio.fov() == Approx(56));
}

TEST_CASE("a modifier of the director that the next body escapes does not let go at once") {
  const Studio studio(rig_seen_from("third_person: {target: ada}", "{zoom: {blend_time: 0}}"));
  cine_director_set_zoomed(studio.get(), true);
  studio.advance(1);
  CHECK(studio.where() == "0 1.6 -1.8");
  studio.request("east");
  CHECK(studio.where() == "0 1.6 -1.8");
  CHECK(studio.fov() == Approx(42));
  studio.advance(1);
  CHECK(studio.where() == "10 0 0");
  CHECK(studio.fov() == Approx(42));
}

}  // namespace cine::test::filming
