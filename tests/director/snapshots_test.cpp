#include "tests/director/director_fixture.hpp"
#include "tests/runtime/snapshot_versions.hpp"

namespace cine::test::directing {
namespace {

RigSource eventful_rig() {
  return rig_seen_from("third_person: {target: ada, follow_damp: 0.3}",
                       "{shake: {}}, {recoil: {}}, {damping: {}}",
                       "volumes: [{view: west, position: [9, 0, 0]}]");
}

/// Leaves the director blending, riding a track and shaking.
void make_busy(const DirectorFixture& fixture, const cine_asset* track) {
  cine_director_add_recoil(fixture.get(), 4, 1);
  cine_director_add_trauma(fixture.get(), 1);
  fixture.request("east", {.duration = 3});
  cine_director_play_track(fixture.get(), "east", track, nullptr);
  fixture.advance(0.3, 3);
}

}  // namespace

TEST_CASE("a restored director goes on exactly as the saved one does") {
  const BakedPack track = open_text("a.ron", straight_track());
  const DirectorFixture saved(eventful_rig());
  const DirectorFixture restored(eventful_rig(), 1);
  make_busy(saved, track.assets().front());
  REQUIRE(restored.restore(saved.save(), track.assets().front()) == CINE_OK);
  for (int frame = 0; frame < 20; ++frame) {
    saved.advance(0.25);
    restored.advance(0.25);
    CHECK((saved.position() == restored.position() && saved.rotation() == restored.rotation()));
    CHECK(saved.events() == restored.events());
  }
  CHECK(saved.save() == restored.save());
}

TEST_CASE("a director's snapshot is refused by another rig, or without room") {
  const DirectorFixture fixture(RigSource{});
  fixture.request("east");
  fixture.request("west");
  CHECK(DirectorFixture(RigSource{.rest = "id: other"}).restore(fixture.save()) ==
        CINE_ERROR_OTHER_ASSET);
  CHECK(DirectorFixture(RigSource{}, 1).restore(fixture.save()) == CINE_ERROR_FULL);
}

TEST_CASE("an edited rig takes over the requests, the blend and the switches by name") {
  const auto rig = [](const std::string& cameras, const std::string& volumes) {
    return "director: {blend: {curve: linear, secs: 1}}\ncameras: [" + cameras + "]\nvolumes: [" +
           volumes + "]";
  };
  const auto camera = [](const std::string& name, int x) {
    return fmt::format("{{name: {}, body: {{fixed: {{position: [{}, 0, 0]}}}}}}, ", name, x);
  };
  const std::string porch =
      "{name: porch, view: far, priority: 90, position: [-2, 0, 0], half_extents: [3, 3, 3]}, ";
  const DirectorFixture saved(
      rig(camera("home", 0) + camera("doomed", 5) + camera("near", 10) + camera("far", 99), porch));
  cine_director_enable_volume(saved.get(), "porch", false);
  cine_director_set_player_view(saved.get(), "home");
  saved.request("doomed", {.priority = 5});
  saved.advance(1);
  const std::uint32_t id = saved.request("near", {.duration = 3});
  saved.advance(0.5);
  REQUIRE(saved.x() == Approx(5));

  const DirectorFixture edited(
      rig(camera("new", 1) + camera("far", 99) + camera("near", 20) + camera("home", -4),
          "{name: attic, view: new, position: [0, 50, 0]}, " + porch));
  cine_restored outcome{.size = sizeof outcome, .exact = true};
  REQUIRE(edited.restore(saved.save(), nullptr, &outcome) == CINE_OK);
  CHECK_FALSE(outcome.exact);
  CHECK(edited.requests() == Names{"home", "near"});
  CHECK(edited.stats().request == id);
  CHECK(edited.x() == Approx(10));
  edited.advance(2.4);
  CHECK(edited.x() == Approx(20));
  edited.advance(1.1);
  CHECK(edited.x() == Approx(-4));
  cine_director_enable_volume(edited.get(), "porch", true);
  CHECK(edited.view() == "far");

  REQUIRE(saved.restore(saved.save(), nullptr, &outcome) == CINE_OK);
  CHECK(outcome.exact);
}

TEST_CASE("where the showing camera was edited away, the next one blends in from its picture") {
  const DirectorFixture saved(RigSource{{"name: roof, body: {fixed: {position: [40, 0, 0]}}"}});
  saved.request("roof", kCut);
  const DirectorFixture edited(RigSource{});
  REQUIRE(edited.restore(saved.save()) == CINE_OK);
  CHECK(edited.view() == "home");
  edited.advance(0.25);
  CHECK(edited.x() == Approx(30));
}

TEST_CASE("a ride goes on from the same moment along an edited track") {
  const BakedPack track = open_text("a.ron", straight_track());
  const DirectorFixture saved(RigSource{});
  cine_director_play_track(saved.get(), "east", track.assets().front(), nullptr);
  saved.advance(0.5);
  const std::string longer = "Track(points: [(0, 2, 0), (40, 2, 0)], secs: 2)";
  const BakedPack edited = open_text("a.ron", longer);
  const DirectorFixture restored(RigSource{});
  REQUIRE(restored.restore(saved.save(), edited.assets().front()) == CINE_OK);
  restored.advance(0.5);
  CHECK(restored.where() == "20 2 0");
}

TEST_CASE("a ride whose track is gone ends, and says so") {
  const BakedPack track = open_text("a.ron", straight_track());
  const DirectorFixture fixture(RigSource{});
  cine_director_play_track(fixture.get(), "west", track.assets().front(), nullptr);
  fixture.advance(0.5);
  cine_restored outcome{.size = sizeof outcome, .exact = true};
  const BakedPack other = open_text("b.ron", straight_track());
  REQUIRE(fixture.restore(fixture.save(), other.assets().front(), &outcome) == CINE_OK);
  CHECK_FALSE(outcome.exact);
  CHECK(fixture.x() == Approx(-10));
  CHECK(fixture.events().size() == 1);
}

TEST_CASE("an edit leaves a volume's request in its place among its equals") {
  RigSource rig{.rest = "volumes: [{view: west, priority: 50, position: [0, 0, 0]}]"};
  const DirectorFixture saved(rig);
  saved.request("east");
  saved.advance(0.5);
  rig.cameras = {"name: spare, body: {fixed: {position: [1, 1, 1]}}"};
  const DirectorFixture edited(rig);
  REQUIRE(edited.restore(saved.save()) == CINE_OK);
  CHECK(edited.view() == "east");
  CHECK(edited.stats().blend == Approx(0.5));
}

TEST_CASE("a camera whose body was edited starts over, and a seat keeps its own settings") {
  const BakedPack track = open_text("a.ron", straight_track());
  const DirectorFixture saved(rig_seen_from("third_person: {target: ada}"));
  cine_director_look(saved.get(), 70, 10);
  cine_director_play_track(saved.get(), "own", track.assets().front(), nullptr);
  const RigSource rig = rig_seen_from("third_person: {target: ada, pitch: -40}");
  const DirectorFixture edited(rig);
  cine_director_set_fov_offset(edited.get(), 15);
  REQUIRE(edited.restore(saved.save(), track.assets().front()) == CINE_OK);
  const DirectorFixture fresh(rig);
  CHECK(edited.where() == fresh.where());
  CHECK(edited.fov() == Approx(fresh.fov() + 15));
}

TEST_CASE("a point of interest that was edited away is told as lost") {
  const auto rig = [](const std::string& points) {
    return rig_seen_from("first_person: {target: ada}", "{look_at: {}}", points);
  };
  const DirectorFixture saved(rig("points_of_interest: [{name: lamp, position: [0, 2, 5]}]"));
  saved.advance(0.1);
  REQUIRE(saved.events().size() == 1);
  const DirectorFixture edited(rig(""));
  REQUIRE(edited.restore(saved.save()) == CINE_OK);
  cine_event event{.size = sizeof event};
  REQUIRE(cine_director_next(edited.get(), &event));
  CHECK((event.kind == CINE_EVENT_POINT_OF_INTEREST && event.as.named.name == nullptr));
}

TEST_CASE("a damaged snapshot leaves the director unchanged") {
  const DirectorFixture fixture(RigSource{});
  const Bytes early = in_version(GENERATE(1U, 2U), fixture.save());
  fixture.request("east");
  const Bytes before = fixture.save();
  for (std::size_t at = 1; at < early.size(); at += 7) {
    Bytes altered = early;
    ++altered[at];
    CHECK(fixture.restore(altered) != CINE_OK);
    altered = early;
    altered.resize(at);
    CHECK(fixture.restore(altered) != CINE_OK);
    if (at < wire::kStoredSize<wire::SnapshotHeader> || lacks_only_optional_chunks(early, at))
      continue;
    reseal_snapshot(altered);
    CHECK(fixture.restore(altered) == CINE_ERROR_DAMAGED);
  }
  CHECK(fixture.save() == before);
}

TEST_CASE("an altered snapshot with a right checksum is refused, or gives a finite picture",
          "[exhaustive]") {
  const BakedPack track = open_text("a.ron", straight_track());
  const DirectorFixture fixture(eventful_rig());
  make_busy(fixture, track.assets().front());
  const DirectorFixture other(rig_seen_from("first_person: {target: ada}", "{lean: {}}"));
  const DirectorFixture& taker = GENERATE(true, false) ? fixture : other;
  const Bytes whole = in_version(GENERATE(1U, 2U), fixture.save());
  std::vector<std::size_t> harmful;
  for (std::size_t at = 0; at < whole.size(); ++at) {
    for (const int value : {0x01, 0x7F, 0xFF}) {
      Bytes altered = whole;
      altered[at] = static_cast<std::uint8_t>(value);
      reseal_snapshot(altered);
      if (taker.restore(altered, track.assets().front()) != CINE_OK) continue;
      for (const double seconds : {0.0, 0.1, 5.0}) {
        taker.advance(seconds);
        if (taker.has_output() && !is_finite(taker.output())) harmful.push_back(at);
      }
    }
  }
  CHECK(harmful == std::vector<std::size_t>{});
}

TEST_CASE("an edited rig keeps the state of the modifiers that are still there") {
  const DirectorFixture saved(
      RigSource{.modifiers = "{shake: {name: swell}}, {shake: {name: quake}}, {lean: {}}"});
  cine_director_weigh_modifier(saved.get(), "quake", 0.25);
  cine_director_add_trauma(saved.get(), 0.5);
  const DirectorFixture edited(
      RigSource{.modifiers = "{shake: {name: new}}, {shake: {name: quake, weight: 0.9}}, {shake: "
                             "{name: swell, weight: 0.5}}"});
  REQUIRE(edited.restore(saved.save()) == CINE_OK);
  // A shake acts by its weight times the square of its trauma.
  CHECK(edited.modifier(0).share == 0);
  CHECK(edited.modifier(1).share == Approx(0.25 * 0.25));
  CHECK(edited.modifier(2).share == Approx(0.5 * 0.25));
}

TEST_CASE("a look goes on to the same point of interest after an edit") {
  const auto rig = [](const std::string& points) {
    return rig_seen_from("first_person: {target: ada}", "{look_at: {}}",
                         "points_of_interest: [" + points + "{name: lamp, position: [5, 2, 5]}]");
  };
  const DirectorFixture saved(rig(""));
  REQUIRE(cine_director_look_at(saved.get(), "lamp") == CINE_OK);
  saved.advance(0.5);
  const DirectorFixture edited(rig("{name: bell, position: [-5, 2, 5]}, "));
  REQUIRE(edited.restore(saved.save()) == CINE_OK);
  CHECK(edited.facing() == saved.facing());
  CHECK(edited.facing() != DirectorFixture(rig("")).facing());
}

}  // namespace cine::test::directing
