#include "tests/director/studio.hpp"

namespace cine::test::filming {

TEST_CASE("a fixed camera turns to its target with a lag, and frames it") {
  Studio studio(
      rig_seen_from("fixed: {position: [0, 1, -4], target: ada, look_damp: 0.5, frame_size: 8}"));
  CHECK(studio.facing() == "0 0 1");
  CHECK(studio.fov() == Approx(90));
  CHECK(studio.output().focus == Approx(4));
  studio.move("ada", {8, 0, -4});
  studio.advance(0.5 * std::numbers::ln2);
  CHECK(studio.facing() == "0.707 0 0.707");
  CHECK(studio.fov() == Approx(53.1301));
}

TEST_CASE("a camera whose subject is gone holds the picture") {
  Studio studio(rig_seen_from(
      GENERATE(as<std::string>{}, "fixed: {position: [3, 1, -9], target: ada, frame_size: 2}",
               "first_person: {target: ada}", "third_person: {target: ada}")));
  const auto picture = [&] {
    return fmt::format("{}, {}, {:g}, {:g}", studio.where(), studio.facing(), studio.fov(),
                       studio.output().focus);
  };
  const std::string before = picture();
  studio.cast.clear();
  studio.advance(1);
  CHECK(picture() == before);
}

TEST_CASE("a first-person camera faces as its subject does, and tilts up to its limit") {
  Studio studio(rig_seen_from("first_person: {target: ada, offset: [0, 0, 1], pitch_limit: 30}"));
  studio.move("ada", {5, 0, 0}, 90);
  cine_director_look(studio.get(), 45, 80);
  CHECK(studio.where() == "4 1.6 0");
  CHECK(studio.facing() == "-0.866 0.5 0");
  cine_director_look(studio.get(), 0, -500);
  CHECK(studio.facing() == "-0.866 -0.5 0");
}

TEST_CASE("a third-person camera orbits behind its subject") {
  const Studio studio(
      rig_seen_from("third_person: {target: ada, distance: 4, pitch_limit: [-10, 30]}"));
  CHECK(studio.where() == "0 1.6 -4");
  cine_director_look(studio.get(), 90, 0);
  CHECK(studio.where() == "-4 1.6 0");
  CHECK(studio.facing() == "1 0 0");
  cine_director_look(studio.get(), 0, -80);
  CHECK(studio.where() == "-3.464 3.6 0");
}

TEST_CASE("a wall shortens the arm at once, and it grows back with a lag") {
  Studio studio(rig_seen_from("third_person: {target: ada, distance: 4}"));
  studio.add_wall({0, 0, -3}, {5, 5, 0.8});
  studio.advance(0.001);
  CHECK(studio.where() == "0 1.6 -2");
  studio.move("ada", {0, 0, -1.9});
  studio.advance(0.001);
  CHECK(studio.where() == "0 1.6 -2.15");
  studio.move("ada", {50, 0, 0});
  studio.advance(0.3);
  CHECK(studio.position().z == Approx(-4 + 3.75 / std::numbers::e));
}

TEST_CASE("an orbit lags behind its subject, but not behind a newly bound one") {
  Studio studio(rig_seen_from("third_person: {target: ada, follow_damp: 2}"));
  studio.move("ada", {10, 0, 0});
  studio.advance(2);
  CHECK(studio.x() == Approx(10 - 10 / std::numbers::e));
  CHECK(cine_director_bind(studio.get(), "ada", 42) == CINE_OK);
  CHECK(studio.last_entity == 42);
  CHECK(studio.x() == Approx(10));
}

}  // namespace cine::test::filming
