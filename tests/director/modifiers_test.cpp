#include "tests/director/director_fixture.hpp"

namespace cine::test::directing {
namespace {

RigSource first_person_rig_with(const std::string& modifiers) {
  return rig_seen_from("first_person: {target: ada}", modifiers);
}

double pitch_of(const DirectorFixture& fixture) {
  return to_degrees(std::asin(fixture.forward().y));
}

void send_impulse(const DirectorFixture& fixture, cine_impulse impulse) {
  impulse.size = sizeof impulse;
  REQUIRE(cine_director_impulse(fixture.get(), &impulse) == CINE_OK);
}

}  // namespace

TEST_CASE("a shake goes by the square of its trauma, which decays") {
  const DirectorFixture fixture(
      RigSource{.modifiers = "{shake: {max_yaw: 0, max_roll: 0, max_pitch: 8}}"});
  cine_director_add_trauma(fixture.get(), 0.5);
  const double noise = 0.5 * std::sin(7) + 0.3 * std::sin(16.1) + 0.2 * std::sin(4.9);
  CHECK(pitch_of(fixture) == Approx(8 * 0.25 * noise));
  cine_director_add_trauma(fixture.get(), 5);
  fixture.advance(1);
  CHECK(fixture.modifier(0).share == Approx(0.01));
  fixture.advance(0.2);
  CHECK(fixture.facing() == "0 0 -1");
}

TEST_CASE("a shake's impulse falls off with distance") {
  const DirectorFixture fixture(RigSource{.modifiers = "{shake: {}}"});
  send_impulse(fixture, {.strength = 1, .position = {0, 0, 11}, .radius = 10});
  CHECK(fixture.modifier(0).share == 0);
  send_impulse(fixture, {.strength = 0.8, .position = {3, 0, 4}, .radius = 10});
  CHECK(fixture.modifier(0).share == Approx(0.16));
}

TEST_CASE("an impulse that comes with a request reaches the new view") {
  const DirectorFixture fixture(
      RigSource{{"name: deck, modifiers: [{shake: {}}], body: {fixed: {position: [0, 0, 0]}}"}});
  fixture.request("deck");
  cine_director_add_trauma(fixture.get(), 1);
  CHECK(fixture.modifier(0).share == 1);
}

TEST_CASE("recoil kicks up and left by about its angles, and settles") {
  const DirectorFixture fixture(first_person_rig_with("{recoil: {random_yaw: 0}}"));
  cine_director_add_recoil(fixture.get(), 5, 2);
  fixture.advance(0.09);
  CHECK(pitch_of(fixture) == Approx(5).epsilon(0.08));
  CHECK(to_degrees(std::asin(fixture.forward().x)) == Approx(2).epsilon(0.08));
  fixture.advance(3);
  CHECK(fixture.facing() == "0 0 1");
}

TEST_CASE("a landing dips and nods, if it is hard enough") {
  const DirectorFixture fixture(first_person_rig_with("{landing: {}}"));
  send_impulse(fixture, {.kind = CINE_IMPULSE_LANDING, .strength = 2.9});
  fixture.advance(0.1);
  CHECK(fixture.where() == "0 1.6 0");
  send_impulse(fixture, {.kind = CINE_IMPULSE_LANDING, .strength = 9});
  fixture.advance(0.1);
  const double dip = 1.6 - fixture.position().y;
  CHECK(dip == Approx(0.2 * 1.11).epsilon(0.06));
  CHECK(pitch_of(fixture) == Approx(-12 * dip));
}

TEST_CASE("a lean shifts and rolls to its side, and a wall stops it short") {
  DirectorFixture fixture(first_person_rig_with("{lean: {max_roll: 30}}"));
  cine_director_set_lean(fixture.get(), 7);
  fixture.advance(9);
  CHECK(fixture.where() == "-0.35 1.6 0");
  CHECK(format_point(fixture.rotation() * kUp) == "-0.5 0.866 0");
  fixture.add_wall({-1.25, 0, 0}, {1, 9, 9});
  fixture.advance(0);
  CHECK(fixture.where() == "-0.1 1.6 0");
}

TEST_CASE("a zoom narrows the lens with a lag, and slows look input") {
  const DirectorFixture fixture(first_person_rig_with("{zoom: {}}"));
  cine_director_set_zoomed(fixture.get(), true);
  fixture.advance(0.15);
  CHECK(fixture.fov() == Approx(42 + 28 / std::numbers::e));
  fixture.advance(9);
  cine_director_look(fixture.get(), 0, 20);
  CHECK(pitch_of(fixture) == Approx(10));
}

TEST_CASE("focus pulls to the subject, or to what is under the crosshair") {
  DirectorFixture orbit(rig_seen_from("third_person: {target: ada}", "{focus: {}}"));
  CHECK(orbit.output().focus == Approx(3));
  DirectorFixture eyes(first_person_rig_with("{focus: {crosshair: true, max_distance: 50}}"));
  CHECK(eyes.output().focus == Approx(50));
  eyes.add_wall({0, 0, 11}, {9, 9, 1});
  eyes.advance(0.4);
  CHECK(eyes.output().focus == Approx(10 + 40 / std::numbers::e));
}

TEST_CASE("damping trails the picture, but not across even a short cut") {
  DirectorFixture fixture(first_person_rig_with("{damping: {position_half_life: 1}}"));
  fixture.move("ada", {4, 0, 0});
  fixture.advance(1);
  CHECK(fixture.x() == Approx(2));
  fixture.request("east", kCut);
  CHECK(fixture.where() == "10 0 0");
}

TEST_CASE("a modifier acts only on its bodies") {
  const DirectorFixture fixture(first_person_rig_with("{zoom: {blend_time: 0, bodies: [fixed]}}"));
  cine_director_set_zoomed(fixture.get(), true);
  fixture.advance(1);
  CHECK(fixture.fov() == 70);
  fixture.request("east", kCut);
  CHECK(fixture.fov() == Approx(42));
}

TEST_CASE("a modifier's name is looked up on the showing view, and then on the director") {
  const DirectorFixture fixture(
      RigSource{{"name: scope, modifiers: [{zoom: {name: aim}}, {shake: {name: wind}}], "
                 "body: {fixed: {position: [0, 0, 0]}}"},
                "{zoom: {name: aim}}"});
  cine_director_set_zoomed(fixture.get(), true);
  fixture.advance(9);
  CHECK(cine_director_weigh_modifier(fixture.get(), "wind", 0) == CINE_ERROR_NOT_FOUND);
  cine_director_weigh_modifier(fixture.get(), "aim", 0.5);
  CHECK(fixture.fov() == Approx(56));
  fixture.request("scope", kCut);
  CHECK(fixture.fov() == Approx(33.6));
  cine_director_enable_modifier(fixture.get(), "aim", false);
  CHECK(fixture.fov() == Approx(56));
  CHECK_FALSE(fixture.modifier(0).enabled);
  CHECK(std::string(fixture.modifier(1).type) == "shake");
  CHECK(std::string(fixture.modifier(1).view) == "scope");
  CHECK(fixture.modifier(2).view == nullptr);
  CHECK(fixture.modifier(2).share == Approx(0.5));
}

TEST_CASE("a camera's own damping does not trail from where it last showed") {
  DirectorFixture fixture(
      RigSource{{"name: eyes, modifiers: [{damping: {position_half_life: 9}}], "
                 "body: {first_person: {target: ada}}"}});
  const std::uint32_t id = fixture.request("eyes");
  fixture.advance(1);
  cine_director_release(fixture.get(), id, CINE_NO_TIME);
  fixture.move("ada", {20, 0, 0});
  fixture.request("eyes");
  fixture.advance(1);
  CHECK(fixture.where() == "20 1.6 0");
}

}  // namespace cine::test::directing
