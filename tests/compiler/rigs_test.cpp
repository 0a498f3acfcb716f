#include "tests/support/content.hpp"

namespace cine::test {
namespace {

std::string courtyard_rig() {
  return R"(director: {player_view: chase, modifiers: [{shake: {name: wind}}, {zoom: {name: aim}}]}
cameras:
  - {name: chase, body: {third_person: {target: ada, pitch_limit: [-20, 60]}}}
  - {name: tower, lens: {fov: 40, near: 1, far: 90}, body: {fixed: {position: [0, 9, 0]}}}
  - {name: spare, body: {dolly: {track: rail.ron, secs: 3}}}
volumes:
  - {name: gate, view: tower, position: [0, 0, 9], rotation: [0, 0, 0, 1]}
  - {name: well, view: chase, position: [0, 0, 20]}
points_of_interest: [{name: bell, position: [1, 1, 1]}, {name: flag, position: [2, 2, 2]}]
coverage: {nearest: 1, farthest: 4}
)";
}

std::string track_to(int metres) {
  return fmt::format("Track(points: [(0, 2, 0), ({}, 2, 0)], speed: 1)", metres);
}

/// The length of the track that is baked into the rig; 0 for none.
double baked_track_length(const std::string& rig) {
  Files files;
  const driver::Compilation compilation(files, {.scripts = cli::lua_engine(), .paths = {rig}});
  const auto points = compilation.units().front().asset->points.rows();
  return points.empty() ? 0 : points.back().distance;
}

}  // namespace

TEST_CASE("each fault in a rig is reported once, where it is") {
  const std::vector<std::array<std::string, 3>> faults{
      {"player_view: chase", "player_view: chace", "chace"},
      {"view: tower", "view: towr", "towr"},
      {"shake", "shaek", "shaek"},
      {"name: spare", "name: tower", "tower"},
      {"name: aim", "name: wind", "wind"},
      {"name: well", "name: gate", "gate"},
      {"name: flag", "name: bell", "bell"},
      {"fov: 40", "fov: 171", "171"},
      {"near: 1", "near: 0", "0"},
      {"far: 90", "far: 1", "1"},
      {"[-20, 60]", "[60, -20]", "[60, -20]"},
      {"secs: 3", "secs: 3, speed: 7", "7"},
      {"[0, 0, 0, 1]", "[0, 0, 0, 0]", "[0, 0, 0, 0]"},
      {"rotation:", "yaw: 9, rotation:", "yaw"},
      {"rotation:", "radius: 9, rotation:", "radius"}};
  CHECK(listing_of(check_text("a.yaml", courtyard_rig())).empty());
  for (const auto& [from, to, marked] : faults) {
    CAPTURE(to);
    CHECK(only_finding(check_text("a.yaml", replaced(courtyard_rig(), from, to))).marked == marked);
  }
}

TEST_CASE("a misspelt modifier gets a suggestion") {
  const Finding finding =
      only_finding(check_text("a.yaml", replaced(courtyard_rig(), "shake", "shaek")));
  CHECK(contains(finding.help, "`shake`"));
}

TEST_CASE("a track needs somewhere to go, and one way to time it") {
  CHECK(check_text("a.ron", track_to(4)).empty());
  CHECK(contains(only_finding(check_text("a.ron", track_to(0))).message, "too short"));
  const std::vector<std::pair<std::string, std::string>> faults{{", (4, 2, 0)", ""},
                                                                {", speed: 1", ""},
                                                                {"speed: 1", "speed: 1, secs: 2"},
                                                                {"speed: 1", "speed: 1e-9"}};
  for (const auto& [from, to] : faults) {
    CAPTURE(from, to);
    CHECK(only_finding(check_text("a.ron", replaced(track_to(4), from, to))).is_error);
  }
}

TEST_CASE("a track is sought in the project, beside its user, and among the assets") {
  const Sandbox box;
  box.write("cine.yaml", "");
  const std::string rig = box.write("rigs/a.yaml", courtyard_rig());
  CHECK(check({rig}).empty());
  CHECK(baked_track_length(rig) == 0);
  box.write("cine.yaml", "assets: [art]");
  box.write("art/readme.txt", "");
  CHECK(only_finding(check({rig})).marked == "rail.ron");
  int metres = 1;
  for (const char* path : {"art/rail.ron", "rigs/rail.ron", "rail.ron"}) {
    box.write(path, track_to(++metres));
    CHECK(baked_track_length(rig) == Approx(metres));
  }
}

TEST_CASE("a typo in a track's file does not make it the game's own") {
  const Sandbox box;
  const std::string rig = box.write("a.yaml", courtyard_rig());
  box.write("rail.ron", "(pionts: [(0, 2, 0), (4, 2, 0)], speed: 1)");
  const Finding typo = only_finding(check({rig}));
  CHECK(typo.is_error);
  CHECK(typo.marked == "pionts");
  box.write("rail.ron", "Spline(knots: [1, 2])");
  CHECK(only_finding(check({rig})).rule == "foreign-track");
}

TEST_CASE("a dialogue is checked against its project's rig, also by itself") {
  const Sandbox box;
  box.write("cine.yaml", "");
  box.write("rigs/a.yaml", courtyard_rig());
  const std::string talk = box.write(
      "talk/b.ron",
      dialogue_with({R"(Do(id: 0, actions: [Camera(op: Activate(vcam: "towr"))], next: 99))"}));
  for (const std::string& path : {talk, std::string(".")}) {
    const Finding finding = only_finding(check({path}));
    CHECK(finding.is_error);
    CHECK_FALSE(finding.cue.empty());
    CHECK(contains(finding.help, "`tower`"));
  }
}

TEST_CASE("a body may hold its fields in a struct, as Rust writes it") {
  const auto rig = [](const std::string& body) {
    return bake_text("a.ron", R"(Rig(cameras: [(name: "a", lens: (fov: 0), body: )" + body + ")])");
  };
  CHECK((rig(R"(ThirdPerson(Orbit(target: "ada", distance: 4)))") ==
         rig(R"(ThirdPerson(target: "ada", distance: 4))")));
}

TEST_CASE("a rig may be spelt as the original engine's types are") {
  const std::string usual = R"(Rig(cameras: [Camera(name: "a", lens: (fov: 60),
      body: ThirdPerson(target: "ada", yaw: 30, pitch: 10, pitch_limit: (-20, 60)),
      blend_in: (curve: Custom(0.25, 0, 0.5, 1), secs: 0.8))]))";
  const std::string original = R"(Rig(cameras: [VirtualCamera(name: "a", priority: 50, live: false,
      lens: Lens(fov: 60.0, ortho: None),
      body: ThirdPerson(Orbit(target: "ada", yaw_pitch: Vec2(30, 10), pitch_limit: (-20, 60))),
      blend_in: Blend(curve: Custom(Curve(0.25, 0, 0.5, 1)), secs: 0.8))]))";
  const std::string yaml = R"(Rig: {cameras: [{VirtualCamera: {name: a, lens: {fov: 60},
      body: {ThirdPerson: {target: ada, yaw_pitch: [30, 10], pitch_limit: [-20, 60]}},
      blend_in: {curve: {Custom: [0.25, 0, 0.5, 1]}, secs: 0.8}}}]})";
  CHECK((bake_text("a.ron", original) == bake_text("a.ron", usual)));
  CHECK((bake_text("a.yaml", yaml) == bake_text("a.ron", usual)));
  CHECK(marks_of(check_text("a.ron", replaced(original, "10)", "95)"))) == Names{"bad-value 95"});
  CHECK(marks_of(check_text("a.ron", replaced(original, "yaw_", "yaw: 5, yaw_"))) ==
        Names{"overridden-field yaw"});
}

}  // namespace cine::test
