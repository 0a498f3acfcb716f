#include "tests/picture/staged.hpp"
#include "tests/runtime/player_fixture.hpp"
#include "validate/sim/headless_cameras.hpp"

// What shots, keys and blends can do beyond their original engines', and `cue_defaults`.

namespace cine::test {
namespace {

cine_camera camera_at(const std::string& pack, double seconds) {
  PlayerFixture fixture(pack);
  fixture.start(seconds);
  return fixture->frame().camera;
}

/// A sheet that cuts to (0, 2, 10) and then has a dolly of 4 s to (10, 2, 10). Both look along -Z.
std::string dolly_with(const std::string& more) {
  return sheet(
      9, "\n" + flow_items({shot(0, "[0, 2, 10]", "[0, 2, 0]", "name: a, over: 0"),
                            shot(0, "[10, 2, 10]", "[10, 2, 0]", "name: b, over: 4, " + more)}));
}

/// The times of the frames that say that they follow a cut.
std::vector<double> cuts_in(const std::string& pack, double frame_time) {
  PlayerFixture fixture(pack);
  std::vector<double> cuts;
  for (fixture.start(); fixture->state() != CINE_STATE_DONE; fixture.run(frame_time)) {
    if (fixture->frame().cut) cuts.push_back(cine_to_seconds(fixture->time()));
  }
  return cuts;
}

}  // namespace

TEST_CASE("a shot has an ease, a roll and a lens") {
  CHECK(camera_at(dolly_with("ease: linear"), 1).position == Near{2.5, 2, 10});
  CHECK(camera_at(dolly_with("ease: ease_in"), 2).position == Near{2.5, 2, 10});
  CHECK(rotated(camera_at(dolly_with("roll: 90"), 5).rotation, {1, 0, 0}) == Near{0, -1, 0});
  CHECK(camera_at(dolly_with("lens: 12"), 5).fov == Approx(90));
  CHECK(camera_at(dolly_with("lens: 50"), 5).fov == Approx(26.9915));
  CHECK(marks_of(StagedGame().findings_in({shot(0, "[0, 2, 9]", "ann", "lens: 35, fov: 40")})) ==
        Names{"bad-value 35"});
}

TEST_CASE("a dolly passes its places at an even speed") {
  const std::string pack = dolly_with("ease: linear, via: [[5, 2, 15]]");
  CHECK(camera_at(pack, 2).position == Near{5, 2, 15});
  CHECK(camera_at(pack, 4).position == Near{10, 2, 10});
  const auto speed_at = [&](double time) {
    const cine_vec3 from = camera_at(pack, time).position;
    const cine_vec3 to = camera_at(pack, time + 0.01).position;
    return std::hypot(to.x - from.x, to.z - from.z);
  };
  CHECK(speed_at(0.5) == Approx(speed_at(2)).epsilon(0.001));
  CHECK(StagedGame().rules_in(
            {shot(0, "[0, 2, 9]", "ann"), shot(1, "[4, 2, 9]", "ann", "over: 5, via: [gaet]")}) ==
        Names{"unknown-target"});
}

TEST_CASE("a level dolly keeps its horizon flat and its subject in the middle") {
  const std::string pack = sheet(
      9, "\n" + flow_items({shot(0, "[0, 12, 6]", "ada", "name: a, over: 0"),
                            shot(0, "[2, 1.5, -6]", "ada", "name: b, over: 2, level: true")}));
  for (const double time : {0.3, 0.9, 1.0, 1.6}) {
    const cine_camera camera = camera_at(pack, time);
    const Vec3 to_head =
        glm::normalize(Vec3{-camera.position.x, 1.5 - camera.position.y, -camera.position.z});
    CHECK(rotated(camera.rotation, {0, 0, -1}) == Near{to_head.x, to_head.y, to_head.z});
    CHECK(rotated(camera.rotation, {1, 0, 0}).y == Approx(0).margin(1e-9));
  }
}

TEST_CASE("a level blend keeps its target in the middle, also after a restore") {
  const BakedPack rig = open_text("a.rig.yaml", R"(
cameras:
  - {name: far, live: true, body: {fixed: {position: [0, 1, 8], target: W, height: 1}}}
  - {name: near, body: {fixed: {position: [2, 1, 0], target: W, height: 1}}})");
  const auto nobody = [](std::string_view /*id*/, Time /*time*/) {
    return std::optional<Transform>();
  };
  sim::HeadlessCameras first(rig.assets().front(), nobody);
  PlayerFixture talk(
      dialogue("[{Do: {id: first, next: e, actions: [{Camera: {op: {BlendTo: {vcam: near, blend: "
               "Linear, secs: 2, level: true}}}}]}}, {End: {id: e}}]"));
  talk.respond = [&](const cine_event& event) { cine_director_follow(first.director(), &event); };
  talk.start();
  std::array<unsigned char, 4096> snapshot{};
  std::size_t size = 0;
  REQUIRE(cine_director_save(first.director(), snapshot.data(), snapshot.size(), &size) == CINE_OK);
  sim::HeadlessCameras second(rig.assets().front(), nobody);
  REQUIRE(cine_director_restore(second.director(), snapshot.data(), size, nullptr, 0, nullptr) ==
          CINE_OK);
  for (cine_director* director : {first.director(), second.director()}) {
    cine_director_advance(director, kSecond);
    auto output = sized<cine_output>();
    REQUIRE(cine_director_output(director, &output));
    CHECK(output.camera.position == Near{1, 1, 4});
    CHECK(rotated(output.camera.rotation, {0, 0, -std::sqrt(17.0)}) == Near{-1, 0, -4});
    CHECK(output.last_cut == 0);
  }
}

TEST_CASE("a scene has a rate, a smooth path, a roll and a height to look at") {
  const std::string keys =
      "keyframes: [{tick: 0, position: [0, 2, 0], roll: 170}, {tick: 3, position: [0.1, 2, 0], "
      "roll: -170}, {tick: 150, position: [5, 2, 0]}]";
  const std::string smooth =
      baked(scene_source(150, "[{type: camera, path-mode: smooth, " + keys + "}]") + "rate: 30");
  for (const double time : {0.05, 1.0, 4.9})
    CHECK(camera_at(smooth, time).position == Near{time, 2, 0});
  CHECK(rotated(camera_at(smooth, 0.05).rotation, {0, 1, 0}) == Near{0, -1, 0});
  CHECK(describe(PlayerFixture(smooth).asset()).longest == secs(5));
  const std::string raised =
      scene(20,
            "[{type: camera, look-at: {mode: actor, target-actor: ada, height: 1.5}, keyframes: "
            "[{tick: 0, position: [1, 3.5, 9]}, {tick: 20, position: [1, 3.5, 9]}]}]");
  CHECK(rotated(camera_at(raised, 0.5).rotation, {0, 0, -1}) == Near{0, 0, -1});
}

TEST_CASE("only a pack that uses something new requires it of a runtime") {
  const auto features_of = [](const std::string& pack) {
    return wire::PackView(reinterpret_cast<const std::byte*>(pack.data()))
        .header()
        .required_features;
  };
  CHECK(features_of(dolly_with("lens: 35, ease: ease_in_out, level: false")) == 0);
  CHECK(features_of(dolly_with("level: true")) == wire::kStylesFeature);
}

TEST_CASE("the first frame after a cut says so, at any frame rate") {
  const std::string stepped =
      scene(80,
            "[{type: camera, keyframes: [{tick: 0, position: [0, 2, 0]}, {tick: 22, position: [9, "
            "2, 0], interpolation: step}, {tick: 23, position: [9, 2, 0.1]}]},"
            " {type: camera, keyframes: [{tick: 60, position: [0, 2, 9]}, {tick: 80, position: [0, "
            "2, 8]}]}]");
  CHECK(cuts_in(stepped, 0.1) == std::vector{0.0, 1.1, 3.0});
  CHECK(cuts_in(stepped, 0.75) == std::vector{0.0, 1.5, 3.0});
  const std::string shots =
      sheet(5, "\n" + flow_items({shot(0, "[0, 2, 9]", "ada", "name: a, over: 0"),
                                  shot(1, "[3, 2, 9]", "ada", "name: b, over: 1"),
                                  shot(3, "[9, 2, 0]", "ada", "name: c, over: 0"),
                                  shot(3, "[9, 2, 3]", "ada", "name: d, over: 1")}));
  CHECK(cuts_in(shots, 0.4) == std::vector{0.0, 3.2});
}

TEST_CASE("a cut that the host's answer causes is told, though no time has passed") {
  PlayerFixture fixture(
      sheet(5, "\n" + flow_items({shot(0, "[0, 2, 9]", "ada", "name: a, over: 0"),
                                  "at: 0, do: walk, who: ada, to: [9, 0], gear: null",
                                  "at: 0, do: wait, who: ada",
                                  shot(0, "[9, 2, 0]", "ada", "name: b, over: 0")})));
  fixture.start();
  fixture.run(0.1);
  static_cast<void>(fixture->frame());
  fixture.run(0.1);
  CHECK_FALSE(fixture->frame().cut);
  REQUIRE(fixture->finish(fixture.last(CINE_EVENT_WALK).token) == CINE_OK);
  fixture.run(0);
  fixture.run(0.1);
  CHECK(fixture->frame().cut);
  fixture.run(0.1);
  CHECK_FALSE(fixture->frame().cut);
}

TEST_CASE("another tool's field passes, though it is named as one of the picture's, or nearly") {
  const std::string field =
      GENERATE("ease: smooth", "role: hero", "roll: left", "level: docks", "via: crane",
               "via: [crane]", "lens: wide", "fov: 9, lens: 35");
  const Sandbox box;
  const std::string text = sheet_source(
      9, "\n" + flow_items({line_of(0, "bo"), shot(0, "[0, 2, 10]", "ada", "name: a, over: 0"),
                            shot(1, "[1, 2, 10]", "ada", "name: b, over: 4, " + field)}));
  box.write("a.yaml", text);
  CHECK(rules_of(check()) == Names{"unknown-field"});
  CHECK(cine_build({"a.yaml"}, "a.cine").status == Status::Success);
  box.write("cine.yaml", "cue_defaults: true");
  CHECK(cine_build({"a.yaml"}, "a.cine").status == Status::FaultyContent);
}

TEST_CASE("so does such a field of a scene, or of a cast member") {
  const std::string keys =
      "[{type: camera, keyframes: [{tick: 0, position: [0, 2, 0]}, {tick: 20, position: [1, 2, "
      "0]}]}]";
  for (const std::string field : {"rate: slow", "date: May", "sets: 2"})
    CHECK(rules_of(check_text("a.yaml", field + "\n" + scene_source(20, keys))) ==
          Names{"unknown-field"});
  for (const std::string field : {"at: bar", "faces: north", "weight: 80", "height: tall"}) {
    const std::string text =
        replaced(sheet_source(5, "\n" + flow_items({line_of(0, "ada"), line_of(2, "bo")})),
                 "ada: {", "ada: {" + field + ", ");
    CHECK(rules_of(check_text("a.yaml", text)) == Names{"unknown-field"});
  }
}

TEST_CASE("with `cue_defaults`, a sheet bakes as if the defaults were written") {
  const StagedGame game;
  const auto bytes_of = [&](const std::string& text) {
    game.write("a.yaml", text);
    const Outcome outcome = cine_build({"a.yaml"}, "a.cine");
    CHECK(outcome.err.find("warning") == std::string::npos);
    REQUIRE(outcome.status == Status::Success);
    return read_text("a.cine");
  };
  const std::string draft =
      "cast: {ann: {at: [0, 0]}}\ncues:\n" +
      flow_items({"at: 0, do: walk, who: ann, to: [0, 7]",
                  "at: 1, do: say, who: ann, text: Thirty characters are in this.",
                  "at: 1, do: play, who: ann, clip: wave"});
  CHECK((bytes_of(draft) ==
         bytes_of(
             "end: 5\nreach: 1.2\nstop: 0.25\nhead: 1.6\nfov: 50\npace: 1.4\nlimit: 20\ncast: "
             "{ann: {kind: actor, name: ann, at: [0, 0]}}\ncues:\n" +
             flow_items({"at: 0, do: walk, who: ann, to: [0, 7], gear: null",
                         "at: 1, do: say, who: ann, text: Thirty characters are in this., for: 2.5",
                         "at: 1, do: play, who: ann, clip: wave, holds: false, rate: 1"}))));
  const Findings without = check_text("a.yaml", draft);
  CHECK(without.size() == 13);
  CHECK(contains(without.front().help, "cue_defaults"));
}

}  // namespace cine::test
