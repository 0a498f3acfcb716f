#include "tests/director/director_fixture.hpp"

namespace cine::test::directing {
namespace {

RigSource rig_with_points(const Names& points) {
  return rig_seen_from("first_person: {target: ada, height: 0}",
                       "{look_at: {blend_in: 1, duration: 2}}",
                       "points_of_interest:\n" + flow_items(points));
}

}  // namespace

TEST_CASE("a look turns and zooms to its point, holds, and returns") {
  const DirectorFixture fixture(rig_with_points({"name: mast, position: [5, 0, 0]"}));
  CHECK(cine_director_look_at(fixture.get(), nullptr) == CINE_ERROR_NOT_FOUND);
  CHECK(cine_director_look_at(fixture.get(), "mast") == CINE_OK);
  CHECK(cine_director_look_at(fixture.get(), "mast") == CINE_ERROR_STATE);
  fixture.advance(0.5);
  CHECK(fixture.facing() == "0.707 0 0.707");
  fixture.advance(1);
  CHECK(fixture.facing() == "1 0 0");
  CHECK(fixture.fov() == Approx(45));
  SECTION("when its time is up") {
    fixture.advance(1.5);
  }
  SECTION("on look input") {
    cine_director_look(fixture.get(), 1, 0);
  }
  fixture.advance(0.4);
  CHECK(fixture.facing() == "0.707 0 0.707");
  fixture.advance(0.4);
  CHECK(fixture.facing() == "0 0 1");
}

TEST_CASE("the best point is the highest and then the nearest that can be noticed") {
  DirectorFixture fixture(
      rig_with_points({"name: far, position: [0, 0, 9]", "name: near, position: [0, 0, 4]",
                       "name: prized, position: [6, 0, 6], priority: 1",
                       "name: behind, position: [0, 0, -2], priority: 2",
                       "name: averted, position: [0, 0, 3], priority: 2, cone: 90",
                       "name: small, position: [0, 0, 3], priority: 2, radius: 2"}));
  fixture.advance(1);
  CHECK(fixture.events() == Names{"prized 1"});
  fixture.advance(1);
  CHECK(fixture.events().empty());
  fixture.add_wall({3, 0, 3}, {1, 1, 1});
  fixture.advance(1);
  CHECK(fixture.events() == Names{"near 3"});
  CHECK(std::string(fixture.stats().point_of_interest) == "near");
  fixture.move("ada", {0, 0, 99});
  fixture.advance(1);
  CHECK(fixture.events() == Names{"none 4"});
}

TEST_CASE("an automatic point draws the camera once, with its own lens and hold") {
  const DirectorFixture fixture(
      rig_with_points({"name: bell, position: [0, 0, 5], auto: true, fov: 20, hold: 5"}));
  fixture.advance(0);
  fixture.advance(6, 6);
  CHECK(fixture.fov() == Approx(20));
  fixture.advance(3, 6);
  CHECK(fixture.fov() == 70);
}

TEST_CASE("a parent carries a point, which is lost with it") {
  DirectorFixture fixture(rig_with_points({"name: flag, parent: boat, position: [0, 0, 5]"}));
  fixture.move("boat", {5, 0, 0});
  fixture.advance(1);
  CHECK(fixture.events() == Names{"flag 1"});
  cine_director_look_at(fixture.get(), "flag");
  fixture.advance(1.5);
  CHECK(fixture.facing() == "0.707 0 0.707");
  fixture.cast.erase("boat");
  fixture.advance(0.1);
  CHECK(fixture.facing() == "0 0 1");
}

}  // namespace cine::test::directing
