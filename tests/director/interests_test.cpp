#include "tests/director/studio.hpp"

namespace cine::test::filming {
namespace {

Rig rig_with_points(const Names& points) {
  return rig_seen_from("first_person: {target: ada, height: 0}",
                       "{look_at: {blend_in: 1, duration: 2}}",
                       "points_of_interest:\n" + flow_items(points));
}

}  // namespace

TEST_CASE("a look turns and zooms to its point, holds, and returns") {
  const Studio studio(rig_with_points({"name: mast, position: [5, 0, 0]"}));
  CHECK(cine_director_look_at(studio.get(), nullptr) == CINE_ERROR_NOT_FOUND);
  CHECK(cine_director_look_at(studio.get(), "mast") == CINE_OK);
  CHECK(cine_director_look_at(studio.get(), "mast") == CINE_ERROR_STATE);
  studio.advance(0.5);
  CHECK(studio.facing() == "0.707 0 0.707");
  studio.advance(1);
  CHECK(studio.facing() == "1 0 0");
  CHECK(studio.fov() == Approx(45));
  SECTION("when its time is up") {
    studio.advance(1.5);
  }
  SECTION("on look input") {
    cine_director_look(studio.get(), 1, 0);
  }
  studio.advance(0.4);
  CHECK(studio.facing() == "0.707 0 0.707");
  studio.advance(0.4);
  CHECK(studio.facing() == "0 0 1");
}

TEST_CASE("the best point is the highest and then the nearest that can be noticed") {
  Studio studio(
      rig_with_points({"name: far, position: [0, 0, 9]", "name: near, position: [0, 0, 4]",
                       "name: prized, position: [6, 0, 6], priority: 1",
                       "name: behind, position: [0, 0, -2], priority: 2",
                       "name: averted, position: [0, 0, 3], priority: 2, cone: 90",
                       "name: small, position: [0, 0, 3], priority: 2, radius: 2"}));
  studio.advance(1);
  CHECK(studio.events() == Names{"prized 1"});
  studio.advance(1);
  CHECK(studio.events().empty());
  studio.add_wall({3, 0, 3}, {1, 1, 1});
  studio.advance(1);
  CHECK(studio.events() == Names{"near 3"});
  CHECK(std::string(studio.stats().point_of_interest) == "near");
  studio.move("ada", {0, 0, 99});
  studio.advance(1);
  CHECK(studio.events() == Names{"none 4"});
}

TEST_CASE("an automatic point draws the camera once, with its own lens and hold") {
  const Studio studio(
      rig_with_points({"name: bell, position: [0, 0, 5], auto: true, fov: 20, hold: 5"}));
  studio.advance(0);
  studio.advance(6, 6);
  CHECK(studio.fov() == Approx(20));
  studio.advance(3, 6);
  CHECK(studio.fov() == 70);
}

TEST_CASE("a parent carries a point, which is lost with it") {
  Studio studio(rig_with_points({"name: flag, parent: boat, position: [0, 0, 5]"}));
  studio.move("boat", {5, 0, 0});
  studio.advance(1);
  CHECK(studio.events() == Names{"flag 1"});
  cine_director_look_at(studio.get(), "flag");
  studio.advance(1.5);
  CHECK(studio.facing() == "0.707 0 0.707");
  studio.cast.erase("boat");
  studio.advance(0.1);
  CHECK(studio.facing() == "0 0 1");
}

}  // namespace cine::test::filming
