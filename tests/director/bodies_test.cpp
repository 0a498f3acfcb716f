#include "tests/director/director_fixture.hpp"

namespace cine::test::directing {

TEST_CASE("a fixed camera turns to its target with a lag, and frames it") {
  DirectorFixture fixture(
      rig_seen_from("fixed: {position: [0, 1, -4], target: ada, look_damp: 0.5, frame_size: 8}"));
  CHECK(fixture.facing() == "0 0 1");
  CHECK(fixture.fov() == Approx(90));
  CHECK(fixture.output().focus == Approx(4));
  fixture.move("ada", {8, 0, -4});
  fixture.advance(0.5 * std::numbers::ln2);
  CHECK(fixture.facing() == "0.707 0 0.707");
  CHECK(fixture.fov() == Approx(53.1301));
}

TEST_CASE("a camera whose subject is gone holds the picture") {
  DirectorFixture fixture(rig_seen_from(
      GENERATE(as<std::string>{}, "fixed: {position: [3, 1, -9], target: ada, frame_size: 2}",
               "first_person: {target: ada}", "third_person: {target: ada}")));
  const auto picture = [&] {
    return fmt::format("{}, {}, {:g}, {:g}", fixture.where(), fixture.facing(), fixture.fov(),
                       fixture.output().focus);
  };
  const std::string before = picture();
  fixture.cast.clear();
  fixture.advance(1);
  CHECK(picture() == before);
}

TEST_CASE("a first-person camera faces as its subject does, and tilts up to its limit") {
  DirectorFixture fixture(
      rig_seen_from("first_person: {target: ada, offset: [0, 0, 1], pitch_limit: 30}"));
  fixture.move("ada", {5, 0, 0}, 90);
  cine_director_look(fixture.get(), 45, 80);
  CHECK(fixture.where() == "4 1.6 0");
  CHECK(fixture.facing() == "-0.866 0.5 0");
  cine_director_look(fixture.get(), 0, -500);
  CHECK(fixture.facing() == "-0.866 -0.5 0");
}

TEST_CASE("a third-person camera orbits behind its subject") {
  const DirectorFixture fixture(
      rig_seen_from("third_person: {target: ada, distance: 4, pitch_limit: [-10, 30]}"));
  CHECK(fixture.where() == "0 1.6 -4");
  cine_director_look(fixture.get(), 90, 0);
  CHECK(fixture.where() == "-4 1.6 0");
  CHECK(fixture.facing() == "1 0 0");
  cine_director_look(fixture.get(), 0, -80);
  CHECK(fixture.where() == "-3.464 3.6 0");
}

TEST_CASE("a wall shortens the arm at once, and it grows back with a lag") {
  DirectorFixture fixture(rig_seen_from("third_person: {target: ada, distance: 4}"));
  fixture.add_wall({0, 0, -3}, {5, 5, 0.8});
  fixture.advance(0.001);
  CHECK(fixture.where() == "0 1.6 -2");
  fixture.move("ada", {0, 0, -1.9});
  fixture.advance(0.001);
  CHECK(fixture.where() == "0 1.6 -2.15");
  fixture.move("ada", {50, 0, 0});
  fixture.advance(0.3);
  CHECK(fixture.position().z == Approx(-4 + 3.75 / std::numbers::e));
}

TEST_CASE("an orbit lags behind its subject, but not behind a newly bound one") {
  DirectorFixture fixture(rig_seen_from("third_person: {target: ada, follow_damp: 2}"));
  fixture.move("ada", {10, 0, 0});
  fixture.advance(2);
  CHECK(fixture.x() == Approx(10 - 10 / std::numbers::e));
  CHECK(cine_director_bind(fixture.get(), "ada", 42) == CINE_OK);
  CHECK(fixture.last_entity == 42);
  CHECK(fixture.x() == Approx(10));
}

}  // namespace cine::test::directing
