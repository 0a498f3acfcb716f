#include <sstream>

#include "tests/cli/commands.hpp"
#include "validate/sim/headless_cameras.hpp"

namespace cine::test {
namespace {

std::string rig_with_tower_at(int x) {
  return "director: {player_view: home, blend: {curve: linear, secs: 1}}\ncameras:\n" +
         flow_items({"name: home, body: {fixed: {position: [0, 2, 0]}}",
                     fmt::format("name: tower, body: {{fixed: {{position: [{}, 2, 0]}}}}", x)});
}

/// The camera is ordered between two frames, 0.75 s before the frame at 1 s.
std::string tower_talk() {
  return dialogue_with({R"(Line(id: 0, text: "Look at the old tower.", next: 1,
          timeline: [Key(at: 0.25, action: Camera(op: Activate(vcam: "tower")))]))",
                        R"(Do(id: 1, actions: [Camera(op: Release(vcam: "tower"))], next: 99))"});
}

/// One field of the frame at 1 s.
std::string seen_at_one_second(const std::string& path, const Names& field,
                               const std::string& rig = "") {
  const Outcome outcome =
      cine_play(path, {.format = "jsonl", .fps = 2, .frames = true, .rig = rig});
  INFO(outcome.err + outcome.out);
  std::istringstream lines(outcome.out);
  for (std::string line; std::getline(lines, line);) {
    const ParsedText row("row.json", line);
    if (row.text({"event"}) == "frame" && std::stod(row.text({"time"})) == 1)
      return row.text(field);
  }
  FAIL("there is no such frame");
  return {};
}

double camera_x_at_one_second(const std::string& path, const std::string& rig = "") {
  return std::stod(seen_at_one_second(path, {"camera", "position", "0"}, rig));
}

}  // namespace

TEST_CASE("play takes the rig that is given, or else the pack's, or else the project's") {
  const Sandbox box;
  box.write("game/cine.yaml", "");
  box.write("game/rig.yaml", rig_with_tower_at(4));
  const std::string talk = box.write("game/talk.ron", tower_talk());
  const std::string other = box.write("other.yaml", rig_with_tower_at(8));
  REQUIRE(cine_build({"game"}, "game/all.cine").status == Status::Success);
  box.write("game/rig.yaml", rig_with_tower_at(12));
  CHECK(camera_x_at_one_second(talk) == Approx(9));
  CHECK(camera_x_at_one_second("game/all.cine") == Approx(3));
  CHECK(camera_x_at_one_second(talk, other) == Approx(6));
  CHECK(camera_x_at_one_second("game/all.cine", other) == Approx(6));
  CHECK(seen_at_one_second(talk, {"director", "view"}) == "tower");
  CHECK(seen_at_one_second(talk, {"director", "requests", "1", "wins"}) == "true");
}

TEST_CASE("play refuses a rig that is faulty, or is none, or is all that it is given") {
  const Sandbox box;
  const std::string talk = box.write("talk.ron", tower_talk());
  const std::string rig = box.write("rig.yaml", rig_with_tower_at(4));
  const std::string faulty = box.write("faulty.rig.yaml", "cameras: [{name: tower}]");
  CHECK(cine_play(talk, {.rig = faulty}).status == Status::FaultyContent);
  CHECK(cine_play(talk, {.rig = talk}).status == Status::WrongCall);
  CHECK(cine_play(rig).status == Status::WrongCall);
  CHECK(cine_play(talk, {.rig = rig}).err.empty());
  box.write(rig, replaced(rig_with_tower_at(4), "tower", "spire"));
  CHECK(contains(cine_play(talk, {.rig = rig}).err, "the rig has no camera `tower`"));
}

TEST_CASE("play places subjects and obstacles where the rig says") {
  const Sandbox box;
  const std::string talk = box.write(
      "talk.ron", dialogue_with({R"(Line(id: 0, text: "A wall at my back.", next: 99))"}));
  const std::string rig =
      box.write("yard.rig.yaml",
                "cameras: [{name: chase, body: {third_person: {target: ada, distance: 9}}}]\n"
                "stand_ins: {ada: {position: [1, 0, 0], yaw: 90}}\n"
                "obstacles: [{position: [7, 1, 0]}]");
  CHECK(camera_x_at_one_second(talk, rig) == Approx(4.8));
}

TEST_CASE("a cast stops at a turned box, and passes beside or short of it") {
  wire::Shape box;
  box.position = {10, 0, 0};
  box.half_extents = {1, 1, 4};
  box.rotation = figure_rotation({90, 0});
  CHECK(sim::cast_at_box(box, {0, 0, 0}, {20, 0, 0}, 0) == Approx(0.3));
  CHECK(sim::cast_at_box(box, {0, 0, 0}, {20, 0, 0}, 1) == Approx(0.25));
  CHECK(sim::cast_at_box(box, {0, 0, 2}, {20, 0, 2}, 0) == 1);
  CHECK(sim::cast_at_box(box, {0, 0, 0}, {5, 0, 0}, 0) == 1);
}

TEST_CASE("coverage faces the line's listener, or else the first other speaker") {
  const Sandbox box;
  const std::string rig = box.write(
      "rig.yaml", rig_with_tower_at(4) +
                      "stand_ins: {ada: {position: [0, 0, 0]}, bo: {position: [0, 0, 2]}, "
                      "cy: {position: [30, 0, 0]}}");
  const std::string talk =
      dialogue_with({R"(Line(id: 0, speaker: "ada", text: "Who left it open?", next: 99,
          timeline: [Key(at: 0, action: Camera(op: Cover(shot: Listener)))]))"},
                    R"(speakers: [(name: "ada"), (name: "bo"), (name: "cy")])");
  CHECK(camera_x_at_one_second(box.write("a.ron", talk), rig) == Approx(1));
  const std::string aimed = replaced(talk, "text:", R"(to: "cy", text:)");
  CHECK(camera_x_at_one_second(box.write("a.ron", aimed), rig) == Approx(30 - std::sqrt(3)));
}

}  // namespace cine::test
