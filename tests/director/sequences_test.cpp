#include "tests/director/director_fixture.hpp"

namespace cine::test::directing {
namespace {

constexpr cine_camera kSequenceShot{{0, 20, 0}, {0, 0, 0, 1}, 30};

}  // namespace

TEST_CASE("the director steps aside for a sequence, keeps tracking, and blends back") {
  const DirectorFixture fixture(RigSource{});
  fixture.request("west", {.priority = 90, .duration = 1});
  cine_director_sequence(fixture.get(), &kSequenceShot);
  fixture.request("east", kCut);
  fixture.advance(2);
  CHECK_FALSE(fixture.has_output());
  CHECK(fixture.stats().in_sequence);
  CHECK(fixture.view() == "east");
  cine_director_sequence(fixture.get(), nullptr);
  CHECK(fixture.where() == "0 20 0");
  fixture.advance(0.5);
  cine_director_sequence(fixture.get(), nullptr);
  CHECK(fixture.where() == "5 10 0");
  CHECK(fixture.fov() == Approx(50));
}

TEST_CASE("the player's offset does not make the lens jump after a sequence") {
  const DirectorFixture fixture(RigSource{});
  cine_director_set_fov_offset(fixture.get(), 10);
  cine_director_sequence(fixture.get(), &kSequenceShot);
  cine_director_sequence(fixture.get(), nullptr);
  CHECK(fixture.fov() == Approx(30));
  fixture.advance(1);
  CHECK(fixture.fov() == Approx(80));
}

TEST_CASE("the director's modifiers come back after a sequence without a jump") {
  DirectorFixture fixture(rig_seen_from("first_person: {target: ada}", "{zoom: {blend_time: 0}}"));
  cine_director_set_zoomed(fixture.get(), true);
  cine_director_sequence(fixture.get(), &kSequenceShot);
  fixture.advance(1);
  cine_director_sequence(fixture.get(), nullptr);
  CHECK(fixture.fov() == Approx(30));
  fixture.advance(GENERATE(0.25, 5.0));
  const double before = fixture.fov();
  SECTION("when a request comes") {
    fixture.request("east");
  }
  SECTION("when the subject goes") {
    fixture.cast.clear();
    fixture.advance(0.1);
  }
  CHECK(fixture.fov() == Approx(before));
}

}  // namespace cine::test::directing
