#include <fmt/core.h>

#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

// One file is judged as it would be with the rest of its project, and nothing hides a fault.

namespace cine::test {
namespace {

constexpr std::string_view kWalkToPump = R"({
  "end": 2, "reach": 1, "stop": 1, "head": 1, "fov": 50, "pace": 2, "limit": 9,
  "cast": {"ida": {"kind": "hand", "name": "Ida"}},
  "cues": [{"at": 0, "do": "walk", "who": "ida", "to": "pump", "gear": null}]})";

std::string yard_with(std::string_view mark, std::string_view script = "chores") {
  return fmt::format(
      R"({{"world": {{"loader": {{"assets": {{"chores": {{"url": "/cuts/chores.json"}}}}}},
                    "cutscene": {{"script": "{}"}}}},
          "actors": [{{"is": "cutscene"}}, {{"is": "hand", "name": "Ida"}}, {{"is": "mark", {}}}]}})",
      script, mark);
}

constexpr std::string_view kPump = R"("name": "pump", "at": [3, 0])";

/// A story that ends in a choice whose only option needs a flag.
std::string story_after(std::string_view opening) {
  return fmt::format(R"(Dialogue(speakers: [], start: "open", nodes: [{}
    Choice(id: "toll", options: [(text: "Pay", next: "end", if: "rich")]), End(id: "end")]))",
                     opening);
}

}  // namespace

TEST_CASE("a stage anywhere among the project's sources serves a sheet that is checked alone") {
  const Sandbox box;
  box.write("cine.yaml", "");
  box.write("levels/yard.json", yard_with(kPump));
  CHECK(rules_of(check({box.write("cuts/chores.json", kWalkToPump)})) == Names{});
}

TEST_CASE("an excluded stage has no say") {
  const Sandbox box;
  box.write("cuts/chores.json", kWalkToPump);
  box.write("cuts/yard.json", yard_with(kPump));
  box.write("cuts/old_yard.json", yard_with(R"("name": "well", "at": [3, 0])"));
  CHECK(rules_of(check()) == Names{"unknown-target"});
  box.write("cine.yaml", "exclude: [old_*]");
  CHECK(rules_of(check()) == Names{});
}

TEST_CASE("a stage's own typos are blamed on it") {
  const Sandbox box;
  box.write("yard.json", yard_with(R"("name": "pump", "pos": [3, 0, 0])"));
  CHECK(rules_of(check({"yard.json"})) == Names{"stage-setup"});
  box.write("yard.json", yard_with(kPump, "chorse"));
  CHECK(check({"yard.json"}).at(0).help == "did you mean `chores`?");
}

TEST_CASE("naming the project file checks the project, and a misnamed one is noticed") {
  const Sandbox box;
  box.write("cuts/chores.json", kWalkToPump);
  CHECK(rules_of(check({box.write("cine.yaml", "")})) == Names{"unknown-target"});
  box.write("cine.yml", "");
  CHECK(rules_of(check()) == Names{"unknown-document", "unknown-target"});
}

TEST_CASE("a project file of another name stands for its project, if `--project` names it") {
  const Sandbox box;
  box.write("cuts/chores.json", kWalkToPump);
  const std::string project = box.write("demo.yaml", "sources: [cuts]");
  Files files;
  CHECK(rules_of(check_request(
            files, {.scripts = cli::lua_engine(), .paths = {project}, .project = project})) ==
        Names{"unknown-target"});
}

TEST_CASE("a race over a flag that nothing reads hides no fault") {
  const std::string story = story_after(R"(Line(id: "open", text: "Hm", next: "toll",
      events: [(at_char: 2, action: Flag(key: "z", value: 1))],
      timeline: [(at: 0, action: Flag(key: "z", value: 2))]),)");
  CHECK(rules_of(check_text("a.ron", story)) == Names{"empty-choice"});
}

TEST_CASE("a large hub hides no fault behind it") {
  std::string opening = R"(Choice(id: "open", options: [("On", 0),)";
  for (int topic = 0; topic < 200; ++topic) {
    opening += fmt::format(R"((text: "{}", next: "open", once: true),)", topic);
  }
  opening += "]),";
  for (int line = 0; line < 30; ++line) {
    opening += fmt::format(R"(Line(id: {}, text: "Step", next: {}),)", line, line + 1);
  }
  opening += R"(Do(id: 30, actions: [], next: "toll"),)";
  CHECK(rules_of(check_text("a.ron", story_after(opening))) == Names{"empty-choice"});
}

TEST_CASE("what passes is baked, also when a fault of its project or stage is switched off") {
  const Sandbox box;
  box.write("cine.yaml",
            "colour: red\nrules: {unknown-field: off, stage-setup: off, cast-not-on-stage: off}");
  box.write("intro.yaml", sheet_with({}));
  box.write(
      "town.json",
      R"({"world": {"cutscene": {"script": "a"}, "loader": {"assets": {"a": {"url": "/intro.yaml"}}}},
    "actors": [{"is": "cutscene"}, {"is": "cutscene"}]})");
  CHECK(listing_of(check()).empty());
  CHECK(contains(cine_build({}, "out").out, "Baked 1 asset"));
  box.write("cine.yaml", "");
  CHECK(cine_build({}, "more").out.empty());
}

TEST_CASE("a project file is not taken for its first asset") {
  const Sandbox box;
  CHECK(cine_dump(box.write("cine.yaml", "sources: 7")).status == Status::WrongCall);
}

TEST_CASE("comments and lines of text do not decide what is a rig") {
  const Sandbox box;
  box.write("cine.yaml", "");
  box.write(
      "a.rig.yaml",
      "# Dialogue (ferry) uses it\ncameras: [{name: top, body: {fixed: {position: [0, 9, 0]}}}]");
  box.write("a.ron",
            dialogue_with({R"(Do(id: 0, actions: [Camera(op: Release(vcam: "tpo"))], next: 99))"}));
  CHECK(rules_of(check()) == Names{"unknown-target"});
  box.write("b.yaml",
            "speakers: []\nstart: 0\nnodes:\n- Line: {id: 0, text: To the Rig (north), next: 1}\n- "
            "End: {id: 1}");
  CHECK(contains(cine_play("b.yaml", {.format = "jsonl", .frames = true}).out, "director"));
}

TEST_CASE("a listed source that is empty or cut short is not skipped in silence") {
  const Sandbox box;
  box.write("cine.yaml", "sources: [in]");
  box.write("in/other.json", "{}");
  box.write("in/intro.json", GENERATE("", R"({"end": 11, "go":)"));
  CHECK(only_finding(check()).file == "in/intro.json");
}

TEST_CASE("an override is unused only if it fits no file") {
  const Sandbox box;
  box.write("cine.yaml",
            "overrides: [{files: [a, town.json, a.ron], rules: {reading-speed: off}}]");
  box.write("a.ron", valid_source());
  box.write("town.json", R"({"world": {"cutscene": {}}})");
  CHECK(marks_of(check()) == Names{"unused-pattern a"});
}

TEST_CASE("a live camera may be released without being activated") {
  const Sandbox box;
  const std::string rig =
      "cameras: [{name: top, live: true, body: {fixed: {position: [0, 9, 0]}}}]";
  box.write("a.rig.yaml", rig);
  box.write("a.ron",
            dialogue_with({R"(Do(id: 0, actions: [Camera(op: Release(vcam: "top"))], next: 99))"}));
  CHECK(check().empty());
  box.write("a.rig.yaml", replaced(rig, "true", "false"));
  CHECK(rules_of(check()) == Names{"camera-not-active"});
}

}  // namespace cine::test
