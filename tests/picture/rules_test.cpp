#include "tests/picture/staged.hpp"

// Each rule of the picture, beside the nearest content that is free of it.

namespace cine::test {
namespace {

std::string wide_shot() {
  return shot(0, "[0, 1.5, 6]", "[0, 1.5, 0]");
}

std::string rig_with(const std::string& more) {
  return "director: {}\nstand_ins: {Ann: {position: [-1, 0, 0]}, Bob: {position: [1, 0, "
         "0]}}\ncameras:\n" +
         flow_items({"name: high, body: {fixed: {position: [0, 12, 6], look_at: [0, 1.6, 0]}}",
                     "name: low, body: {fixed: {position: [2, 1.6, -6], look_at: [0, 1.6, 0]}}",
                     "name: behind, body: {fixed: {position: [4, 1.6, 0], target: Ann}}",
                     "name: stranger, body: {fixed: {position: [4, 1.6, 0], target: Cy}}"}) +
         more;
}

/// Ann's line, with these orders to the camera at its start, behind the second option of a choice.
std::string talk_with(const Names& orders, const std::string& more = "") {
  std::string events;
  for (const std::string& order : orders)
    events += "Embedded(at_char: 0, action: Camera(op: " + order + ")), ";
  return dialogue_with(
      {R"(Choice(id: 0, options: [("Go", 99), ("Stay", 1)]))",
       fmt::format(
           R"(Line(id: 1, speaker: 0, text: "Hello there, all of you.", next: 99, events: [{}], {}))",
           events, more)},
      R"(speakers: [(name: "Ann"), (name: "Bob")])");
}

}  // namespace

TEST_CASE("a subject may be hidden for a moment, or by someone too short, but no longer") {
  const StagedGame game;
  const Finding finding = only_finding(game.findings_in({shot(0, "[3, 1.5, 0]", "ann")}));
  CHECK(finding.message == "at 0 s `ann` is hidden behind `bob`");
  CHECK(game.rules_in({shot(0, "[3, 1.5, 0.6]", "ann")}) == Names{});
  CHECK(game.rules_in({shot(0, "[3, 1.5, 0]", "ann"), "at: 0, do: walk, who: bob, to: [1, 3]"}) ==
        Names{});
  CHECK(game.rules_in({shot(0, "[3, 1.5, 0]", "ann"), "at: 1, do: walk, who: bob, to: [1, 3]"}) ==
        Names{"subject-hidden"});
  game.sheet({shot(0, "[3, 1.5, 0]", "ann")});
  game.write("a.yaml", replaced(read_text("a.yaml"), "at: [1, 0]", "at: [1, 0], height: 1.2"));
  CHECK(rules_of(check()) == Names{});
}

TEST_CASE("nothing is said of someone whom the game places, or who has walked to such a place") {
  const StagedGame game;
  CHECK(game.rules_in({shot(0, "[0, 1.5, 0]", "cy"), shot(3, "[-3, 1.5, 0]", "cy"),
                       line_of(3, "ann"), line_of(6, "cy")}) == Names{});
  CHECK(game.rules_in({shot(0, "[3, 1.5, 0]", "ann"), "at: 0, do: walk, who: bob, to: drift"},
                      "marks: {drift: null}") == Names{});
  CHECK(game.rules_in({wide_shot(), shot(1, "[5, 2, 5]", "bob"),
                       "at: 1, do: walk, who: cy, to: [0.1, 0]", "at: 1, do: wait, who: cy",
                       shot(1, "[-5, 2, 5]", "ann")}) == Names{});
}

TEST_CASE("a walker climbs steps and passes under a lintel, but not under a table") {
  const StagedGame game;
  const auto slab = [](double x, double height) {
    return fmt::format(R"("mesh": 1, "translation": [{}, {}, 0], "scale": [1, 1, 4])", x, height);
  };
  const auto rules_among = [&](const Names& nodes) {
    game.write("set.gltf", set_of(nodes));
    return game.rules_in({"at: 0, do: walk, who: bob, to: [6, 0]"}, "set: set.gltf");
  };
  const std::string floor = R"("mesh": 1, "scale": [40, 1, 40])";
  CHECK(rules_among({floor, slab(3, 0.3), slab(4, 0.6), slab(5, 0.9), slab(6, 1.2)}) == Names{});
  CHECK(rules_among({floor, slab(4, 2.1)}) == Names{});
  CHECK(rules_among({floor, slab(4, 0.75)}) == Names{"cast-collides"});
}

TEST_CASE("a shot that leaves a speaker out, or a black screen, is one finding for many lines") {
  const StagedGame game;
  const Names lines{line_of(0, "ann"), line_of(2, "ann"), line_of(4, "ann")};
  const auto findings_after = [&](Names cues) {
    cues.insert(cues.end(), lines.begin(), lines.end());
    return game.findings_in(cues);
  };
  CHECK(rules_of(findings_after({shot(0, "[1, 1.5, 2.6]", "bob", "fov: 20")})) ==
        Names{"speaker-off-screen"});
  CHECK(contains(only_finding(findings_after({wide_shot(), "at: 0, do: fade, to: 1, over: 0",
                                              "at: 8, do: fade, to: 0"}))
                     .help,
                 "fade in"));
}

TEST_CASE("no camera is too fast to hit a thin wall, and a cut hits nothing") {
  const StagedGame game;
  game.write("wall.gltf", set_of({wall_at(3)}));
  const auto dolly = [&](double over) {
    return game.findings_in(
        {shot(0, "[5, 1.5, 2]", "[5, 1.5, -900]"),
         shot(1, "[5, 1.5, 800]", "[5, 1.5, -900]", fmt::format("over: {}", over))},
        "set: wall.gltf");
  };
  CHECK(contains(only_finding(dolly(0.01)).message, "the camera passes through `wall`"));
  CHECK(only_finding(dolly(8)).line == 7);
  CHECK(dolly(0).empty());
}

TEST_CASE("a camera may be in a member's head only if it is put there by name") {
  const StagedGame game;
  CHECK(game.rules_in({shot(0, "bob", "ann"), line_of(1, "bob"),
                       shot(3, "[3, 2, 2]", "ann", "over: 2")}) == Names{});
  CHECK(only_finding(game.findings_in({shot(0, "[1.1, 1.5, 0]", "ann")})).message ==
        "at 0 s the camera is inside `bob`");
  CHECK(game.rules_in({shot(0, "[1, 1, 3]", "[1, 1, 9]"),
                       "at: 1, do: walk, who: bob, to: [1, 5]"}) == Names{"camera-collides"});
  CHECK(game.rules_in({shot(0, "[-1, 1.5, 5]", "ann"), shot(1, "ann", "ann", "over: 4")}) ==
        Names{"eye-on-target"});
}

TEST_CASE("members may pass each other and step over a kerb, but not go through things") {
  const StagedGame game;
  const auto walk_to = [](const std::string& goal) {
    return Names{"at: 1, do: walk, who: ann, to: " + goal};
  };
  const Finding finding = only_finding(game.findings_in(walk_to("[4, 0]")));
  CHECK(contains(finding.message, "`ann` walks into `bob`"));
  CHECK(finding.line == 6);
  CHECK(game.rules_in(walk_to("[4, 1.2]")) == Names{});
  CHECK(game.rules_in(walk_to("bob")) == Names{});
  game.write("wall.gltf", set_of({wall_at(3)}));
  game.write("kerb.gltf", set_of({replaced(wall_at(3), "20, 4", "20, 0.3")}));
  CHECK(game.rules_in(walk_to("[-1, 5]"), "set: wall.gltf") == Names{"cast-collides"});
  CHECK(game.rules_in(walk_to("[-1, 5]"), "set: kerb.gltf") == Names{});
}

TEST_CASE(
    "each member on a shared spot is reported once, unless the spot is only a stage's default") {
  const StagedGame game;
  game.write("a.yaml",
             "cast: {a: {at: [0, 0]}, b: {at: [0, 0]}, c: {at: [0.1, 0]}}\ncues: [{at: 1, do: "
             "fade, to: 1}]");
  CHECK(marks_of(check()) == Names{"cast-collides b", "cast-collides c"});
  game.write("a.yaml", "cast: {a: {}, b: {}}\ncues: [{at: 1, do: fade, to: 1}]");
  game.write("stage.json",
             R"({"prefabs": {"car": {"pos": [0, 1, 0]}}, "world": {"cutscene": {"script": "a"},
      "loader": {"assets": {"a": {"url": "a.yaml"}}}},
      "actors": [{"is": "cutscene"}, {"is": "car", "name": "a"}, {"is": "car", "name": "b"}]})");
  CHECK(rules_of(check()) == Names{});
  game.write("stage.json", replaced(replaced(read_text("stage.json"), R"("name": "a")",
                                             R"("name": "a", "pos": [0, 0, 0])"),
                                    R"("name": "b")", R"("name": "b", "pos": [0, 0, 0])"));
  CHECK(rules_of(check()) == Names{"cast-collides"});
}

TEST_CASE("an actor may run, and be placed by a step or a new track, but not fly") {
  const auto findings_for = [](const std::string& key) {
    return check_text("a.yaml", scene_with("type: actor_motion\n  actor_id: ada",
                                           {"tick: 20, position: [50, 0, 0]", key}));
  };
  CHECK(findings_for("tick: 40, position: [62, 0, 0]").empty());
  CHECK(only_finding(findings_for("tick: 40, position: [63, 0, 0]")).message ==
        "at 1 s `ada` moves at 13 metres a second");
  CHECK(rules_of(findings_for("tick: 21, position: [150, 0, 0]")) == Names{"impossible-speed"});
  CHECK(findings_for("tick: 21, position: [150, 0, 0], interpolation: step").empty());
  CHECK(StagedGame().rules_in({"at: 1, do: walk, who: ann, to: [-30, 0]"}, "pace: 14") ==
        Names{"impossible-speed"});
}

TEST_CASE("a dolly that tilts is reported unless it is level, or a roll is asked for") {
  const StagedGame game;
  const auto rules_for = [&](const std::string& more) {
    return game.rules_in(
        {shot(0, "[-1, 12, 6]", "ann"), shot(1, "[4, 1.6, -6]", "ann", "over: 3" + more)});
  };
  CHECK(rules_for(", level: false") == Names{"tilted-horizon"});
  CHECK(rules_for("") == Names{});
  CHECK(rules_for(", level: false, roll: 20") == Names{});
}

TEST_CASE("a shot must last, unless it starts a dolly or the screen is black") {
  const StagedGame game("");
  const auto with_second_at = [](double at, const std::string& more = "over: 0") {
    return Names{wide_shot(), shot(4, "[6, 4, 3]", "bob"), shot(at, "[5, 4, 6]", "bob", more)};
  };
  CHECK(game.rules_in(with_second_at(4.25)) == Names{});
  CHECK(only_finding(game.findings_in(with_second_at(4.2))).message ==
        "at 4 s this shot shows for only 0.2 s");
  CHECK(only_finding(game.findings_in(with_second_at(4))).message ==
        "at 4 s this shot never shows");
  CHECK(game.rules_in(with_second_at(4, "over: 3")) == Names{});
  CHECK(game.rules_in(with_second_at(9.9)) == Names{"brief-shot"});
  Names in_the_dark = with_second_at(4.2);
  in_the_dark.emplace_back("at: 2, do: fade, to: 1");
  CHECK(game.rules_in(in_the_dark) == Names{});
  CHECK(rules_of(check_text(
            "a.yaml",
            scene_with("type: camera", {"tick: 0, position: [0, 2, 9]",
                                        "tick: 40, position: [9, 2, 9], interpolation: step",
                                        "tick: 43, position: [9, 2, 0], interpolation: step"}))) ==
        Names{"brief-shot"});
}

TEST_CASE("a speaker must be seen in every aspect, between the bars, at some time of the line") {
  // From 1.8 m, a lens of 40 degrees shows 1.16 m to each side at 16:9, and 0.87 m at 4:3.
  const Names close{shot(0, "[0, 1.5, 1.8]", "[0, 1.5, 0]", "fov: 40"), line_of(1, "ann")};
  CHECK(StagedGame().rules_in(close) == Names{});
  CHECK(contains(
      only_finding(StagedGame("screen: {aspects: ['16:9', '4:3']}").findings_in(close)).message,
      "outside the picture in `4:3`"));
  const StagedGame game;
  // Her head is at 0.89 of the picture's half height, and the bars leave 0.74.
  const std::string low = shot(0, "[-1, 0.5, 2.4]", "[-1, 0.5, 0]");
  CHECK(game.rules_in({low, line_of(1, "ann")}) == Names{});
  CHECK(game.rules_in({low, "at: 0, do: bars, on: true", line_of(1, "ann")}) ==
        Names{"speaker-off-screen"});
  const std::string on_bob = shot(0, "[1, 1.5, 2.6]", "bob", "fov: 20");
  CHECK(game.rules_in({on_bob, line_of(1, "ann")}) == Names{"speaker-off-screen"});
  CHECK(game.rules_in({on_bob, line_of(1, "ann", "off_screen: true")}) == Names{});
  CHECK(game.rules_in({on_bob, line_of(1, "ann"), shot(2.9, "[-4, 1.5, 2]", "ann")}) == Names{});
  CHECK(contains(
      only_finding(game.findings_in({wide_shot(), "at: 0, do: fade, to: 1", line_of(1, "cy")}))
          .message,
      "black"));
}

TEST_CASE("a cut may cross the line only when nobody is talking") {
  const StagedGame game;
  const auto findings_for = [&](const std::string& pos, double reply_at) {
    return game.findings_in({shot(0, "[2.5, 1.5, 1.5]", "ann"), line_of(0, "ann"),
                             shot(3, pos, "bob"), line_of(reply_at, "bob")});
  };
  CHECK(findings_for("[-2.5, 1.5, 1.5]", 3).empty());
  CHECK(only_finding(findings_for("[-2.5, 1.5, -1.5]", 3)).message ==
        "at 3 s the cut moves `ann` from the left of `bob` to the right");
  CHECK(findings_for("[-2.5, 1.5, -1.5]", 7.5).empty());
  CHECK(findings_for("[-0.3, 1.5, -0.05]", 3).empty());
}

TEST_CASE("a cut on one subject must turn, or change its size, or change nothing") {
  const StagedGame game;
  const auto rules_for = [&](const std::string& pos, const std::string& more = "over: 0") {
    return game.rules_in({shot(0, "[-1, 1.5, 3]", "ann"), shot(4, pos, "ann", more)});
  };
  CHECK(rules_for("[0.45, 1.5, 2.6]") == Names{"jump-cut"});
  CHECK(rules_for("[0.55, 1.5, 2.6]") == Names{});
  CHECK(rules_for("[-1, 1.5, 3.9]") == Names{"jump-cut"});
  CHECK(rules_for("[-1, 1.5, 4.1]") == Names{});
  CHECK(rules_for("[-1, 1.5, 3]") == Names{});
  CHECK(rules_for("[-1, 1.5, 3]", "fov: 45") == Names{"jump-cut"});
  CHECK(rules_for("[-1, 1.5, 3]", "fov: 30") == Names{});
}

TEST_CASE("an interrupted dolly whips, and so does a path with a corner") {
  for (const double at : {2.0, 2.99, 3.0}) {
    CAPTURE(at);
    CHECK(StagedGame().rules_in(
              {shot(0, "[0, 9, 20]", "[0, 9, 0]"), shot(1, "[1, 9, 20]", "[1, 9, 0]", "over: 2"),
               shot(at, "[1, 9, 20]", "[2, 9, 40]", "over: 0.4")}) == Names{"whip-pan"});
  }
  const std::string corner =
      scene_with("type: camera\n  look-at: forward",
                 {"tick: 0, position: [0, 2, 5]", "tick: 20, position: [3, 2, 5]",
                  "tick: 40, position: [3, 2, 8]"});
  CHECK(only_finding(check_text("a.yaml", corner)).message ==
        "at 1 s the camera snaps round by 90 degrees");
}

TEST_CASE("a dialogue is filmed with its project's rig, on every route") {
  const StagedGame game;
  game.write("a.rig.yaml", rig_with(""));
  const auto rules_for = [&](const Names& orders, const std::string& more = "") {
    game.write("talk.ron", talk_with(orders, more));
    return rules_of(check({"talk.ron"}));
  };
  CHECK(rules_for({"Cover(Speaker)"}) == Names{});
  CHECK(rules_for({"Cover(Listener)"}) == Names{"speaker-off-screen"});
  CHECK(rules_for({"Cover(Listener)"}, "off_screen: true") == Names{});
  CHECK(rules_for({R"(Activate(vcam: "behind"))"}) == Names{"subject-hidden"});
  CHECK(rules_for({R"(Activate(vcam: "stranger"))"}) == Names{});

  const Names blend{R"(Activate(vcam: "high"))", R"(BlendTo(vcam: "low", blend: Linear, secs: 2))"};
  CHECK(rules_for(blend) == Names{});
  game.write("a.rig.yaml",
             replaced(rig_with(""), "director: {}", "director: {blend: {level: false}}"));
  CHECK(rules_for(blend) == Names{"tilted-horizon"});
  CHECK(rules_for({blend[0], replaced(blend[1], "secs: 2", "secs: 2, level: true")}) == Names{});
  game.write("a.rig.yaml",
             rig_with("obstacles: [{position: [1, 6.8, 0], half_extents: [3, 0.1, 3]}]"));
  CHECK(rules_for(blend) == Names{"camera-collides"});
}

}  // namespace cine::test
