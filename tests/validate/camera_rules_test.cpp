#include "tests/support/content.hpp"

// Each camera warning, beside the nearest content that is free of it.

namespace cine::test {
namespace {

/// `text` is free of findings, and has just this one once `from` is changed to `to`.
void check_camera_edge(const std::string& rule, const std::string& text, std::string_view from,
                       std::string_view to) {
  const auto findings_of = [](const std::string& content) {
    const Sandbox box;
    box.write("cine.yaml", "names: {cameras: [tower, gate]}");
    const std::string yaml_name = content.starts_with("cameras") ? "a.rig.yaml" : "a.yaml";
    box.write(content.starts_with("Dialogue") ? "a.ron" : yaml_name, content);
    return check();
  };
  CAPTURE(text, std::string(to));
  CHECK(listing_of(findings_of(text)).empty());
  const Finding finding = only_finding(findings_of(replaced(text, from, to)));
  CHECK(finding.rule == rule);
  CHECK_FALSE(finding.is_error);
}

std::string ordering(int id, const std::string& op, int next) {
  return fmt::format("Do(id: {}, actions: [Camera(op: {})], next: {})", id, op, next);
}

std::string shot_at(double at, const std::string& places) {
  return fmt::format("at: {0}, do: shot, name: s{0}, over: 0, {1}", at, places);
}

std::string camera_scene(const Names& keys) {
  return scene_with("type: camera", keys);
}

}  // namespace

TEST_CASE("a camera or a volume needs the player's priority, unless it is shown at another") {
  const std::string rig =
      "cameras:\n" +
      flow_items({"name: eyes, priority: 1, body: {first_person: {target: ada}}",
                  "name: gate, priority: 2, body: {fixed: {position: [0, 3, 0]}}",
                  "name: tower, priority: 10, body: {fixed: {position: [0, 9, 0]}}"}) +
      "volumes: [{view: gate, position: [0, 0, 0], priority: 11}]";
  check_camera_edge("camera-never-shows", rig, "priority: 10", "priority: 9");
  check_camera_edge("camera-never-shows", rig, "priority: 11", "priority: 9");
}

TEST_CASE("every route must release the cameras that it activates") {
  const std::string story = dialogue_with({ordering(0, R"(Activate(vcam: "tower"))", 1),
                                           R"(Choice(id: 1, options: [("Stay", 2), ("Go", 2)]))",
                                           ordering(2, R"(Release(vcam: "tower"))", 99)});
  check_camera_edge("camera-left-active", story, R"("Go", 2)", R"("Go", 99)");
}

TEST_CASE("a release is sound if any route to it has activated its camera") {
  const std::string story = dialogue_with({R"(Choice(id: 0, options: [("Look", 1), ("Go", 2)]))",
                                           ordering(1, R"(Activate(vcam: "tower"))", 2),
                                           ordering(2, R"(Release(vcam: "tower"))", 99)});
  check_camera_edge("camera-not-active", story, "Camera(op: Release",
                    R"(Camera(op: Release(vcam: "gate")), Camera(op: Release)");
}

TEST_CASE("an eye may be near its target but not on it") {
  check_camera_edge("eye-on-target", sheet_with({shot_at(0, "pos: [1, 2, 3], look: [1, 2, 3.06]")}),
                    "3.06", "3.04");
  check_camera_edge("eye-on-target",
                    "cameras: [{name: gate, body: {fixed: {position: [0, 1, 0], "
                    "look_at: [0, 1, 5]}}}]",
                    "5]", "0]");
}

TEST_CASE("a pan may be fast, or a cut, but not a whip") {
  const std::string first = "tick: 0, position: [0, 2, 0], yaw: 0";
  check_camera_edge("whip-pan", camera_scene({first, "tick: 10, position: [0, 2, 0], yaw: 134"}),
                    "134", "136");
  check_camera_edge("whip-pan",
                    camera_scene({first, "tick: 20, position: [0, 2, 0]",
                                  "tick: 21, position: [0, 2, 0], yaw: 90"}),
                    "tick: 21,", "tick: 22,");
}

TEST_CASE("only an exact half turn is ambiguous") {
  check_camera_edge("half-turn",
                    camera_scene({"tick: 0, position: [0, 2, 0], yaw: -30",
                                  "tick: 80, position: [0, 2, 0], yaw: 149"}),
                    "149", "150");
}

TEST_CASE("a camera's speed may treble at a key, or start from a hold") {
  const std::string scene =
      camera_scene({"tick: 0, position: [0, 2, 0]", "tick: 20, position: [2, 2, 0]",
                    "tick: 40, position: [7.9, 2, 0]"});
  check_camera_edge("speed-jump", scene, "7.9", "8.1");
  check_camera_edge("speed-jump", replaced(replaced(scene, "[2,", "[0,"), "7.9", "30"),
                    "20, position: [0,", "20, position: [1,");
}

TEST_CASE("an eye may touch the ground") {
  check_camera_edge("eye-below-ground",
                    camera_scene({"tick: 0, position: [0, 2, 5]", "tick: 40, position: [1, 0, 5]"}),
                    "[1, 0,", "[1, -0.1,");
  check_camera_edge("eye-below-ground", sheet_with({shot_at(0, "pos: [1, 0, 3], look: well")}),
                    "[1, 0,", "[1, -1,");
}

TEST_CASE("a fourth cut or flash must wait for a second to pass") {
  Names cuts;
  Names fades;
  for (const double at : {1.0, 1.25, 1.5, 2.0}) {
    cuts.push_back(shot_at(at, "pos: [0, 2, 0], look: well"));
    fades.push_back(fmt::format("at: {}, do: fade, to: 1, over: 0", at - 0.125));
    fades.push_back(fmt::format("at: {}, do: fade, to: 0, over: 0", at));
  }
  check_camera_edge("flashing", sheet_with(cuts), "at: 2,", "at: 1.99,");
  check_camera_edge("flashing", sheet_with(fades), "at: 2,", "at: 1.99,");
}

TEST_CASE("far keys on neighbouring ticks count as a cut, and near ones do not") {
  const auto flashes = [](double metres) {
    Names keys;
    for (int tick = 0; tick < 6; ++tick)
      keys.push_back(fmt::format("tick: {}, position: [{}, 70, 0]", tick, tick * metres));
    return std::ranges::count(rules_of(check_text("a.yaml", scene_with("type: camera", keys))),
                              "flashing");
  };
  CHECK(flashes(6) == 1);
  CHECK(flashes(4) == 0);
}

TEST_CASE("the start of a ride counts as a cut") {
  std::string keys;
  for (const char* at : {"0", "0.2", "0.4", "1.5"}) {
    keys +=
        fmt::format(R"(Key(at: {}, action: Camera(op: PlayTrack(vcam: "gate", track: "t"))),)", at);
  }
  const std::string story = dialogue_with(
      {R"(Line(id: 0, text: "Up there, on the wall.", next: 1, timeline: [)" + keys + "])",
       ordering(1, R"(Release(vcam: "gate"))", 99)});
  check_camera_edge("flashing", story, "1.5", "0.6");
}

TEST_CASE("a slow dolly whips round where it passes close by its target") {
  const std::string scene =
      scene_with("type: camera\n  look-at: {mode: static, target: [0.3, 2, 0]}",
                 {"tick: 0, position: [-5, 2, 0.5]", "tick: 100, position: [5, 2, 0.5]"});
  check_camera_edge("whip-pan", scene, "2, 0]}", "2, 0.2]}");
}

}  // namespace cine::test
