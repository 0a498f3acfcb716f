#include "tests/director/studio.hpp"

namespace cine::test::filming {
namespace {

Rig eyes_with(const std::string& modifiers) {
  return rig_seen_from("first_person: {target: ada}", modifiers);
}

double pitch_of(const Studio& studio) {
  return to_degrees(std::asin(studio.forward().y));
}

void strike(const Studio& studio, cine_impulse impulse) {
  impulse.size = sizeof impulse;
  REQUIRE(cine_director_impulse(studio.get(), &impulse) == CINE_OK);
}

}  // namespace

TEST_CASE("a shake goes by the square of its trauma, which decays") {
  const Studio studio(Rig{.modifiers = "{shake: {max_yaw: 0, max_roll: 0, max_pitch: 8}}"});
  cine_director_add_trauma(studio.get(), 0.5);
  const double noise = 0.5 * std::sin(7) + 0.3 * std::sin(16.1) + 0.2 * std::sin(4.9);
  CHECK(pitch_of(studio) == Approx(8 * 0.25 * noise));
  cine_director_add_trauma(studio.get(), 5);
  studio.advance(1);
  CHECK(studio.modifier(0).share == Approx(0.01));
  studio.advance(0.2);
  CHECK(studio.facing() == "0 0 -1");
}

TEST_CASE("a shake's impulse falls off with distance") {
  const Studio studio(Rig{.modifiers = "{shake: {}}"});
  strike(studio, {.strength = 1, .position = {0, 0, 11}, .radius = 10});
  CHECK(studio.modifier(0).share == 0);
  strike(studio, {.strength = 0.8, .position = {3, 0, 4}, .radius = 10});
  CHECK(studio.modifier(0).share == Approx(0.16));
}

TEST_CASE("an impulse that comes with a request reaches the new view") {
  const Studio studio(
      Rig{{"name: deck, modifiers: [{shake: {}}], body: {fixed: {position: [0, 0, 0]}}"}});
  studio.request("deck");
  cine_director_add_trauma(studio.get(), 1);
  CHECK(studio.modifier(0).share == 1);
}

TEST_CASE("recoil kicks up and left by about its angles, and settles") {
  const Studio studio(eyes_with("{recoil: {random_yaw: 0}}"));
  cine_director_add_recoil(studio.get(), 5, 2);
  studio.advance(0.09);
  CHECK(pitch_of(studio) == Approx(5).epsilon(0.08));
  CHECK(to_degrees(std::asin(studio.forward().x)) == Approx(2).epsilon(0.08));
  studio.advance(3);
  CHECK(studio.facing() == "0 0 1");
}

TEST_CASE("a landing dips and nods, if it is hard enough") {
  const Studio studio(eyes_with("{landing: {}}"));
  strike(studio, {.kind = CINE_IMPULSE_LANDING, .strength = 2.9});
  studio.advance(0.1);
  CHECK(studio.where() == "0 1.6 0");
  strike(studio, {.kind = CINE_IMPULSE_LANDING, .strength = 9});
  studio.advance(0.1);
  const double dip = 1.6 - studio.position().y;
  CHECK(dip == Approx(0.2 * 1.11).epsilon(0.06));
  CHECK(pitch_of(studio) == Approx(-12 * dip));
}

TEST_CASE("a lean shifts and rolls to its side, and a wall stops it short") {
  Studio studio(eyes_with("{lean: {max_roll: 30}}"));
  cine_director_set_lean(studio.get(), 7);
  studio.advance(9);
  CHECK(studio.where() == "-0.35 1.6 0");
  CHECK(words_for(studio.rotation() * kUp) == "-0.5 0.866 0");
  studio.add_wall({-1.25, 0, 0}, {1, 9, 9});
  studio.advance(0);
  CHECK(studio.where() == "-0.1 1.6 0");
}

TEST_CASE("a zoom narrows the lens with a lag, and slows look input") {
  const Studio studio(eyes_with("{zoom: {}}"));
  cine_director_set_zoomed(studio.get(), true);
  studio.advance(0.15);
  CHECK(studio.fov() == Approx(42 + 28 / std::numbers::e));
  studio.advance(9);
  cine_director_look(studio.get(), 0, 20);
  CHECK(pitch_of(studio) == Approx(10));
}

TEST_CASE("focus pulls to the subject, or to what is under the crosshair") {
  Studio orbit(rig_seen_from("third_person: {target: ada}", "{focus: {}}"));
  CHECK(orbit.output().focus == Approx(3));
  Studio eyes(eyes_with("{focus: {crosshair: true, max_distance: 50}}"));
  CHECK(eyes.output().focus == Approx(50));
  eyes.add_wall({0, 0, 11}, {9, 9, 1});
  eyes.advance(0.4);
  CHECK(eyes.output().focus == Approx(10 + 40 / std::numbers::e));
}

TEST_CASE("damping trails the picture, but not across even a short cut") {
  Studio studio(eyes_with("{damping: {position_half_life: 1}}"));
  studio.move("ada", {4, 0, 0});
  studio.advance(1);
  CHECK(studio.x() == Approx(2));
  studio.request("east", kCut);
  CHECK(studio.where() == "10 0 0");
}

TEST_CASE("a modifier acts only on its bodies") {
  const Studio studio(eyes_with("{zoom: {blend_time: 0, bodies: [fixed]}}"));
  cine_director_set_zoomed(studio.get(), true);
  studio.advance(1);
  CHECK(studio.fov() == 70);
  studio.request("east", kCut);
  CHECK(studio.fov() == Approx(42));
}

TEST_CASE("a modifier's name is looked up on the showing view, and then on the director") {
  const Studio studio(Rig{{"name: scope, modifiers: [{zoom: {name: aim}}, {shake: {name: wind}}], "
                           "body: {fixed: {position: [0, 0, 0]}}"},
                          "{zoom: {name: aim}}"});
  cine_director_set_zoomed(studio.get(), true);
  studio.advance(9);
  CHECK(cine_director_weigh_modifier(studio.get(), "wind", 0) == CINE_ERROR_NOT_FOUND);
  cine_director_weigh_modifier(studio.get(), "aim", 0.5);
  CHECK(studio.fov() == Approx(56));
  studio.request("scope", kCut);
  CHECK(studio.fov() == Approx(33.6));
  cine_director_enable_modifier(studio.get(), "aim", false);
  CHECK(studio.fov() == Approx(56));
  CHECK_FALSE(studio.modifier(0).enabled);
  CHECK(std::string(studio.modifier(1).type) == "shake");
  CHECK(std::string(studio.modifier(1).view) == "scope");
  CHECK(studio.modifier(2).view == nullptr);
  CHECK(studio.modifier(2).share == Approx(0.5));
}

TEST_CASE("a camera's own damping does not trail from where it last showed") {
  Studio studio(
      Rig{{"name: eyes, modifiers: [{damping: {position_half_life: 9}}], "
           "body: {first_person: {target: ada}}"}});
  const std::uint32_t id = studio.request("eyes");
  studio.advance(1);
  cine_director_release(studio.get(), id, CINE_NO_TIME);
  studio.move("ada", {20, 0, 0});
  studio.request("eyes");
  studio.advance(1);
  CHECK(studio.where() == "20 1.6 0");
}

}  // namespace cine::test::filming
