#include "tests/director/studio.hpp"

namespace cine::test::filming {
namespace {

constexpr cine_camera kSequenceShot{{0, 20, 0}, {0, 0, 0, 1}, 30};

}  // namespace

TEST_CASE("the director steps aside for a sequence, keeps tracking, and blends back") {
  const Studio studio(Rig{});
  studio.request("west", {.priority = 90, .duration = 1});
  cine_director_sequence(studio.get(), &kSequenceShot);
  studio.request("east", kCut);
  studio.advance(2);
  CHECK_FALSE(studio.has_output());
  CHECK(studio.stats().in_sequence);
  CHECK(studio.view() == "east");
  cine_director_sequence(studio.get(), nullptr);
  CHECK(studio.where() == "0 20 0");
  studio.advance(0.5);
  cine_director_sequence(studio.get(), nullptr);
  CHECK(studio.where() == "5 10 0");
  CHECK(studio.fov() == Approx(50));
}

TEST_CASE("the player's offset does not make the lens jump after a sequence") {
  const Studio studio(Rig{});
  cine_director_set_fov_offset(studio.get(), 10);
  cine_director_sequence(studio.get(), &kSequenceShot);
  cine_director_sequence(studio.get(), nullptr);
  CHECK(studio.fov() == Approx(30));
  studio.advance(1);
  CHECK(studio.fov() == Approx(80));
}

TEST_CASE("the director's modifiers come back after a sequence without a jump") {
  Studio studio(rig_seen_from("first_person: {target: ada}", "{zoom: {blend_time: 0}}"));
  cine_director_set_zoomed(studio.get(), true);
  cine_director_sequence(studio.get(), &kSequenceShot);
  studio.advance(1);
  cine_director_sequence(studio.get(), nullptr);
  CHECK(studio.fov() == Approx(30));
  studio.advance(GENERATE(0.25, 5.0));
  const double before = studio.fov();
  SECTION("when a request comes") {
    studio.request("east");
  }
  SECTION("when the subject goes") {
    studio.cast.clear();
    studio.advance(0.1);
  }
  CHECK(studio.fov() == Approx(before));
}

}  // namespace cine::test::filming
