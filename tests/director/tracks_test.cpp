#include "tests/director/studio.hpp"

namespace cine::test::filming {
namespace {

cli::Baked bake_dolly_rig(const std::string& settings) {
  const Sandbox box;
  box.write("rail.ron", straight_track());
  box.write("rig.yaml",
            Rig{{"name: crane, body: {dolly: {track: rail.ron" + settings + "}}"}}.text());
  Files files;
  const cli::Compilation compilation(files, {.paths = {"rig.yaml"}});
  REQUIRE(compilation.units().front().can_play);
  return cli::Baked::bake(std::array<const ir::Asset*, 1>{&*compilation.units().front().asset});
}

cine_status ride(const Studio& studio, const char* view, const cli::Baked& track) {
  return cine_director_play_track(studio.get(), view, track.assets().front(), nullptr);
}

}  // namespace

TEST_CASE("a track is ridden by distance, and its end is told once at its exact time") {
  const cli::Baked track =
      open_text("a.ron", straight_track(GENERATE(as<std::string>{}, "secs: 2", "speed: 5")));
  const Studio studio(Rig{});
  studio.advance(1);
  REQUIRE(ride(studio, "east", track) == CINE_OK);
  for (const char* place : {"0 2 0", "2.5 2 0", "5 2 0", "7.5 2 0"}) {
    CHECK(studio.where() == place);
    CHECK(studio.facing() == "1 0 0");
    CHECK(studio.events().empty());
    studio.advance(0.5);
  }
  studio.advance(7);
  CHECK(studio.where() == "10 2 0");
  CHECK(studio.events() == Names{"east 3"});
  CHECK(studio.events().empty());
}

TEST_CASE("a track eases its distance and looks at its point") {
  const cli::Baked track =
      open_text("a.ron", straight_track("secs: 2, ease: EaseIn, look_at: (2.5, 2, 9)"));
  const Studio studio(Rig{});
  ride(studio, "east", track);
  studio.advance(1);
  CHECK(studio.where() == "2.5 2 0");
  CHECK(studio.facing() == "0 0 1");
}

TEST_CASE("a ride opens a request only for a camera that has none") {
  const cli::Baked track = open_text("a.ron", straight_track());
  const Studio studio(Rig{}, 1);
  const std::uint32_t id = studio.request("east", kCut);
  CHECK(ride(studio, "east", track) == CINE_OK);
  CHECK(studio.stats().request == id);
  CHECK(ride(studio, "west", track) == CINE_ERROR_FULL);
  CHECK(ride(studio, "north", track) == CINE_ERROR_NOT_FOUND);
  CHECK(cine_director_play_track(studio.get(), "east", studio.rig(), nullptr) ==
        CINE_ERROR_NOT_FOUND);
}

TEST_CASE("the player's view goes back to its subject when its ride is released") {
  const cli::Baked track = open_text("a.ron", straight_track());
  const Studio studio(rig_seen_from("third_person: {target: ada, follow_damp: 9}"));
  ride(studio, "own", track);
  studio.advance(GENERATE(0.5, 3.0));
  const std::string before = studio.where();
  cine_director_release_view(studio.get(), "own", CINE_NO_TIME);
  CHECK(studio.where() == before);
  studio.advance(2);
  CHECK(studio.where() == "0 1.6 -3");
}

TEST_CASE("a dolly rides each time that it takes over, at its own pace") {
  const Studio studio(bake_dolly_rig(GENERATE(as<std::string>{}, ", secs: 5", ", speed: 2")));
  for (const char* end : {"crane 5", "crane 11"}) {
    studio.request("crane", kCut);
    studio.advance(1);
    CHECK(studio.where() == "2 2 0");
    studio.advance(5);
    CHECK(studio.events() == Names{end});
    cine_director_release_view(studio.get(), "crane", 0);
  }
}

TEST_CASE("a dolly keeps its target in view") {
  Studio studio(bake_dolly_rig(", target: ada, height: 2, look_damp: 0"));
  studio.move("ada", {5, 0, 5});
  studio.request("crane", kCut);
  CHECK(studio.facing() == "0.707 0 0.707");
  studio.advance(3);
  CHECK(studio.facing() == "-0.707 0 0.707");
}

TEST_CASE("a camera goes back to its body once it is released, and its ride still ends") {
  const cli::Baked track = open_text("a.ron", straight_track());
  const Studio studio(Rig{});
  ride(studio, "west", track);
  studio.advance(GENERATE(1, 3));
  studio.request("west", kCut);
  CHECK(studio.position().y == 2);
  cine_director_release_view(studio.get(), "west", 0);
  studio.request("west", kCut);
  studio.advance(3);
  CHECK(studio.where() == "-10 0 0");
  CHECK(studio.events() == Names{"west 2"});
}

TEST_CASE("a parked dolly that has lost its target faces as its track did, wherever the rig is") {
  Studio studio(bake_dolly_rig(", target: ada"));
  const auto put_at = [&](double height) {
    const cine_transform origin = to_public(Transform{{0, height, 0}, figure_rotation({90, 0})});
    REQUIRE(cine_director_set_origin(studio.get(), &origin) == CINE_OK);
  };
  put_at(0);
  studio.request("crane", kCut);
  studio.advance(3, 3);
  studio.cast.clear();
  put_at(1);
  CHECK(studio.facing() == "0 0 1");
}

}  // namespace cine::test::filming
