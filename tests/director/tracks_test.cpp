#include "tests/director/director_fixture.hpp"

namespace cine::test::directing {
namespace {

BakedPack bake_dolly_rig(const std::string& settings) {
  const Sandbox box;
  box.write("rail.ron", straight_track());
  box.write("rig.yaml",
            RigSource{{"name: crane, body: {dolly: {track: rail.ron" + settings + "}}"}}.text());
  Files files;
  const driver::Compilation compilation(files,
                                        {.scripts = cli::lua_engine(), .paths = {"rig.yaml"}});
  REQUIRE(compilation.units().front().can_play);
  return BakedPack::bake(std::array<const ir::Asset*, 1>{&*compilation.units().front().asset});
}

cine_status ride(const DirectorFixture& fixture, const char* view, const BakedPack& track) {
  return cine_director_play_track(fixture.get(), view, track.assets().front(), nullptr);
}

}  // namespace

TEST_CASE("a track is ridden by distance, and its end is told once at its exact time") {
  const BakedPack track =
      open_text("a.ron", straight_track(GENERATE(as<std::string>{}, "secs: 2", "speed: 5")));
  const DirectorFixture fixture(RigSource{});
  fixture.advance(1);
  REQUIRE(ride(fixture, "east", track) == CINE_OK);
  for (const char* place : {"0 2 0", "2.5 2 0", "5 2 0", "7.5 2 0"}) {
    CHECK(fixture.where() == place);
    CHECK(fixture.facing() == "1 0 0");
    CHECK(fixture.events().empty());
    fixture.advance(0.5);
  }
  fixture.advance(7);
  CHECK(fixture.where() == "10 2 0");
  CHECK(fixture.events() == Names{"east 3"});
  CHECK(fixture.events().empty());
}

TEST_CASE("a track eases its distance and looks at its point") {
  const BakedPack track =
      open_text("a.ron", straight_track("secs: 2, ease: EaseIn, look_at: (2.5, 2, 9)"));
  const DirectorFixture fixture(RigSource{});
  ride(fixture, "east", track);
  fixture.advance(1);
  CHECK(fixture.where() == "2.5 2 0");
  CHECK(fixture.facing() == "0 0 1");
}

TEST_CASE("a ride opens a request only for a camera that has none") {
  const BakedPack track = open_text("a.ron", straight_track());
  const DirectorFixture fixture(RigSource{}, 1);
  const std::uint32_t id = fixture.request("east", kCut);
  CHECK(ride(fixture, "east", track) == CINE_OK);
  CHECK(fixture.stats().request == id);
  CHECK(ride(fixture, "west", track) == CINE_ERROR_FULL);
  CHECK(ride(fixture, "north", track) == CINE_ERROR_NOT_FOUND);
  CHECK(cine_director_play_track(fixture.get(), "east", fixture.rig(), nullptr) ==
        CINE_ERROR_NOT_FOUND);
}

TEST_CASE("the player's view goes back to its subject when its ride is released") {
  const BakedPack track = open_text("a.ron", straight_track());
  const DirectorFixture fixture(rig_seen_from("third_person: {target: ada, follow_damp: 9}"));
  ride(fixture, "own", track);
  fixture.advance(GENERATE(0.5, 3.0));
  const std::string before = fixture.where();
  cine_director_release_view(fixture.get(), "own", CINE_NO_TIME);
  CHECK(fixture.where() == before);
  fixture.advance(2);
  CHECK(fixture.where() == "0 1.6 -3");
}

TEST_CASE("a dolly rides each time that it takes over, at its own pace") {
  const DirectorFixture fixture(
      bake_dolly_rig(GENERATE(as<std::string>{}, ", secs: 5", ", speed: 2")));
  for (const char* end : {"crane 5", "crane 11"}) {
    fixture.request("crane", kCut);
    fixture.advance(1);
    CHECK(fixture.where() == "2 2 0");
    fixture.advance(5);
    CHECK(fixture.events() == Names{end});
    cine_director_release_view(fixture.get(), "crane", 0);
  }
}

TEST_CASE("a dolly keeps its target in view") {
  DirectorFixture fixture(bake_dolly_rig(", target: ada, height: 2, look_damp: 0"));
  fixture.move("ada", {5, 0, 5});
  fixture.request("crane", kCut);
  CHECK(fixture.facing() == "0.707 0 0.707");
  fixture.advance(3);
  CHECK(fixture.facing() == "-0.707 0 0.707");
}

TEST_CASE("a camera goes back to its body once it is released, and its ride still ends") {
  const BakedPack track = open_text("a.ron", straight_track());
  const DirectorFixture fixture(RigSource{});
  ride(fixture, "west", track);
  fixture.advance(GENERATE(1, 3));
  fixture.request("west", kCut);
  CHECK(fixture.position().y == 2);
  cine_director_release_view(fixture.get(), "west", 0);
  fixture.request("west", kCut);
  fixture.advance(3);
  CHECK(fixture.where() == "-10 0 0");
  CHECK(fixture.events() == Names{"west 2"});
}

TEST_CASE("a parked dolly that has lost its target faces as its track did, wherever the rig is") {
  DirectorFixture fixture(bake_dolly_rig(", target: ada"));
  const auto put_at = [&](double height) {
    const cine_transform origin = to_public(Transform{{0, height, 0}, figure_rotation({90, 0})});
    REQUIRE(cine_director_set_origin(fixture.get(), &origin) == CINE_OK);
  };
  put_at(0);
  fixture.request("crane", kCut);
  fixture.advance(3, 3);
  fixture.cast.clear();
  put_at(1);
  CHECK(fixture.facing() == "0 0 1");
}

}  // namespace cine::test::directing
