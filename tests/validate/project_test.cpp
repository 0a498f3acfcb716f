#include "tests/support/content.hpp"

namespace cine::test {
namespace {

Findings check_in_project(const std::string& project, const std::string& sheet) {
  const Sandbox box;
  box.write("cine.yaml", project);
  box.write("act1/a.yaml", sheet);
  return check();
}

std::string late_sheet() {
  return sheet_with({"at: 11, do: music, name: calm", "at: 12, do: music, name: tense"});
}

}  // namespace

TEST_CASE("a vocabulary is enforced once it is declared") {
  const std::vector<std::pair<std::string, std::string>> uses{
      {"sounds", "at: 0, do: sound, cue: thing"},
      {"sounds", "at: 0, do: say, who: ada, text: Hm, for: 1, voice: thing"},
      {"music", "at: 0, do: music, name: thing"},
      {"clips", "at: 0, do: gesture, who: ada, clip: thing"},
      {"clips", "at: 0, do: walk, who: ada, to: well, gear: thing"}};
  for (const auto& [vocabulary, cue] : uses) {
    const std::string sheet = sheet_with({cue});
    CAPTURE(sheet);
    CHECK(check_in_project("", sheet).empty());
    CHECK(check_in_project("names: {" + vocabulary + ": [thing]}", sheet).empty());
    CHECK(marks_of(check_in_project("names: {" + vocabulary + ": []}", sheet)) ==
          Names{"unknown-target thing"});
  }
  CHECK(check_in_project("names: {music: []}", sheet_with({"at: 0, do: music, name: ''"})).empty());
}

TEST_CASE("a vocabulary can be taken from file names") {
  const Sandbox box;
  box.write("cine.yaml", "names: {sounds: [door, {files: \"sfx/*.ogg\"}]}");
  box.write("sfx/bell.ogg", "");
  box.write("sfx/horn.wav", "");
  box.write("a.yaml", sheet_with({"at: 0, do: sound, cue: door", "at: 0, do: sound, cue: bell",
                                  "at: 0, do: sound, cue: horn"}));
  CHECK(marks_of(check()) == Names{"unknown-target horn"});
}

TEST_CASE("a named file must be there in exactly that letter case") {
  const Sandbox box;
  box.write("cine.yaml", "assets: [first, second]");
  box.write("first/other.ogg", "");
  box.write("second/vo/Ada.ogg", "");
  const auto with_audio = [&](const std::string& path) {
    box.write("a.ron",
              dialogue_with({R"(Line(id: 0, text: "Hm", next: 99, audio: ")" + path + "\")"}));
    return check();
  };
  CHECK(with_audio("vo/Ada.ogg").empty());
  for (const char* path : {"vo/ada.ogg", "VO/Ada.ogg"}) {
    const Finding finding = only_finding(with_audio(path));
    CHECK(finding.rule == "unknown-target");
    CHECK(contains(finding.message + finding.help, "vo/Ada.ogg"));
  }
  CHECK(rules_of(with_audio("vo")) == Names{"unknown-target"});
}

TEST_CASE("a flag may be set by any dialogue or by the game, which one file alone cannot tell") {
  const Sandbox box;
  box.write("cine.yaml", "");
  box.write("a.ron", dialogue_with({R"(Branch(id: 0, if: "met or rich", then: 99, else: 99))"}));
  box.write("b.ron",
            dialogue_with({R"(Do(id: 0, actions: [Flag(key: "met", value: true)], next: 99))"}));
  CHECK(marks_of(check()) == Names{"flag-never-set rich"});
  CHECK(check({"a.ron"}).empty());
  box.write("cine.yaml", "names: {flags: [poor]}");
  CHECK(marks_of(check()) == Names{"unknown-target rich"});
  box.write("cine.yaml", "names: {flags: [rich]}");
  CHECK(check().empty());
  box.write("b.ron", "Dialogue(start: 0, nodes: [");
  CHECK(rules_of(check()) == Names{"syntax"});
}

TEST_CASE("a custom cue is held to its declared fields, and its hold is bounded") {
  const std::string project =
      "cues: {open: {fields: {who: who, over: positive, by: \"target?\"}, holds: over}}\n";
  const std::string sheet =
      sheet_with({"at: 1, do: open, who: ada, over: 5, by: well", "at: 2, do: wait, on: open"});
  CHECK(check_in_project(project + "budgets: {\"**\": 14}", sheet).empty());
  CHECK(rules_of(check_in_project(project + "budgets: {\"**\": 13.9}", sheet)) ==
        Names{"over-budget"});
  CHECK(check_in_project(project, replaced(sheet, ", by: well", "")).empty());
  const auto faults_with = [&](std::string_view from, std::string_view to) {
    return rules_of(check_in_project(project, replaced(sheet, from, to)));
  };
  CHECK(faults_with("by: well", "by: wall") == Names{"unknown-target"});
  CHECK(faults_with("over: 5", "over: 0") == Names{"bad-value"});
  CHECK(faults_with("over: 5, ", "") == Names{"missing-field"});
  CHECK(faults_with("on: open", "on: shut") == Names{"unknown-target"});
  CHECK(marks_of(check_in_project("", sheet)) == Names{"bad-value open"});
  CHECK(only_finding(check_in_project(replaced(project, ", holds: over", ""), sheet)).line == 12);
}

TEST_CASE("a fault in the project is reported there, and nowhere else") {
  const std::string project =
      "requires: \"0.1\"\nnames: {marks: {gate: [1, 2]}, sounds: [bell]}\n"
      "cues: {open: {fields: {by: target}, holds: 2}}\nrules: {idle-wait: error}\n";
  const std::string sheet = sheet_with(
      {"at: 1, do: open, by: gate", "at: 1, do: wait, on: open", "at: 2, do: sound, cue: bell"});
  REQUIRE(check_in_project(project, sheet).empty());
  const std::vector<std::pair<std::string, std::string>> slips{
      {"0.1", "99.0"},        {"0.1", "new"},     {"names", "nmaes"},   {"marks", "mraks"},
      {"[1, 2]", "[1]"},      {"[bell]", "[[]]"}, {"target", "tagret"}, {"holds: 2", "holds: by"},
      {"fields", "feilds"},   {"idle-", "idel-"}, {"error", "fatal"},   {"[bell]}", "[bell]"},
      {"{gate: [1, 2]}", "7"}};
  for (const auto& [from, to] : slips) {
    CAPTURE(to);
    CHECK(only_finding(check_in_project(replaced(project, from, to), sheet)).file == "cine.yaml");
  }
}

TEST_CASE("a project sets levels and options, and overrides them for some paths") {
  CHECK(check_in_project("rules: {cue-past-end: off}", late_sheet()).empty());
  CHECK(check_in_project("rules: {cue-past-end: error}", late_sheet()).at(0).is_error);
  const std::string sheet = sheet_with({"at: 0, do: say, who: ada, text: Twelve chars, for: 1"});
  const std::string strict = "rules: {reading-speed: {level: error, per_second: 11}}\n";
  const auto overridden = [&](const std::string& files, const std::string& setting) {
    const std::string override = "{files: " + files + ", rules: {reading-speed: " + setting + "}}";
    return check_in_project(strict + "overrides: [" + override + "]", sheet);
  };
  CHECK(rules_of(overridden("act2", "off")) == Names{"reading-speed", "unused-pattern"});
  CHECK(overridden("act1", "{per_second: 12}").empty());
  CHECK_FALSE(only_finding(overridden("\"**/a.*\"", "warning")).is_error);
}

TEST_CASE("no setting lets through what cannot play") {
  const std::string sheet = sheet_with({"at: 0, do: face, who: ada, to: nobody"});
  CHECK(only_finding(check_in_project("rules: {unknown-target: off}", sheet)).is_error);
  CHECK(only_finding(check_text("a.yaml", "# cine: allow-file unknown-target\n" + sheet)).is_error);
  CHECK(check_in_project("names: {music: []}\nrules: {unknown-target: off}",
                         sheet_with({"at: 0, do: music, name: calm"}))
            .empty());
}

TEST_CASE("an allowance covers its own cue and no other") {
  const auto left_with = [](std::string_view from, std::string_view to) {
    return marks_of(check_text("a.yaml", replaced(late_sheet(), from, to)));
  };
  const Names second{"cue-past-end 12"};
  CHECK(left_with("calm}", "calm} # cine: allow cue-past-end") == second);
  CHECK(left_with("cues:\n", "cues:\n  # cine: allow cue-past-end\n  # It is cut.\n") == second);
  CHECK(left_with("calm}", "calm} # cine: allows no encore") ==
        Names{"cue-past-end 11", "cue-past-end 12"});
  CHECK(left_with("calm}", "calm, x-allow: [cue-past-end]}") == second);
  CHECK(left_with("end: 10", "# cine: allow-file cue-past-end\nend: 10").empty());
  CHECK(left_with("calm}", "calm} # cine: allow cue-past-end, idle-wait") ==
        Names{"unused-allow idle-wait", "cue-past-end 12"});
  CHECK(left_with("calm}", "calm} # cine: allow cue-past-edn") ==
        Names{"cue-past-end 11", "unused-allow cue-past-edn", "cue-past-end 12"});
}

TEST_CASE("an allowance is not called unused where its rule had no chance to run") {
  const Sandbox box;
  box.write("a.ron", "// cine: allow-file over-budget, unknown-target\n" +
                         dialogue_with({R"(Line(id: 0, text: "Hm", audio: "a.ogg", next: 99))"}));
  box.write("cine.yaml", "assets: [.]\nbudgets: {a: 0.1}\n");
  CHECK(check().empty());
  box.write("cine.yaml", "assets: [.\nbudgets: {a: 0.1}\n");
  CHECK(rules_of(check()) == Names{"syntax"});
}

TEST_CASE("of several budgets that fit, the tightest counts") {
  const std::string sheet = sheet_with({});
  CHECK(rules_of(check_in_project("budgets: {\"**\": 5, \"act1/*\": 10}", sheet)) ==
        Names{"over-budget"});
  CHECK(rules_of(check_in_project("budgets: {\"act1/*\": 10, \"**\": 5}", sheet)) ==
        Names{"over-budget"});
}

TEST_CASE("ids are unique within a project, and only there") {
  const Sandbox box;
  const std::string scene = scene_with("type: effect", {"tick: 0, sound: bell"});
  box.write("one/cine.yaml", "");
  box.write("one/a.yaml", scene);
  box.write("two/cine.yaml", "");
  box.write("two/a.yaml", scene);
  CHECK(check().empty());
  box.write("two/b.yaml", scene);
  CHECK(marks_of(check()) == Names{"duplicate-id yard"});
}

}  // namespace cine::test
