#include "compiler/base/strings.hpp"
#include "tests/cli/commands.hpp"

namespace cine::test {

TEST_CASE("check exits by the worst that it finds") {
  const Sandbox box;
  box.write("good.ron", valid_source());
  box.write("doubtful.ron", source_with_warning());
  box.write("bad.ron", faulty_source());
  box.write("other/package.json", R"({"name": "tools"})");
  CHECK(cine_check({"good.ron"}).status == Status::Success);
  CHECK(cine_check({"doubtful.ron"}).status == Status::Success);
  CHECK(cine_check({"doubtful.ron"}, {.deny_warnings = true}).status == Status::FaultyContent);
  CHECK(cine_check({"good.ron"}, {.deny_warnings = true}).status == Status::Success);
  CHECK(cine_check({"good.ron", "bad.ron"}).status == Status::FaultyContent);
  CHECK(cine_check({"other/package.json"}).status == Status::FaultyContent);
  CHECK(cine_check({"other"}).status == Status::WrongCall);

  const Outcome missing = cine_check({"bad.ron", "absent.ron"});
  CHECK(missing.status == Status::WrongCall);
  CHECK(contains(missing.err, "absent.ron"));
}

TEST_CASE("check's JSON counts files, and places a fault in code points") {
  const Sandbox box;
  box.write("a.ron", faulty_source());
  box.write("b.RON", valid_source());
  box.write("cine.yaml", "");
  box.write("package.json", "{}");
  box.write("notes.txt", "not counted");
  const Outcome outcome = cine_check({"."}, {.format = "json"});
  CHECK(outcome.err.empty());
  const ParsedText report("report.json", outcome.out);
  const std::map<std::string, std::string> totals{
      {"version", "1"}, {"checked", "2"}, {"skipped", "1"}, {"errors", "1"}, {"warnings", "0"}};
  for (const auto& [field, value] : totals) CHECK(report.text({field}) == value);
  const std::map<std::string, std::string> fault{
      {"rule", "unknown-target"}, {"severity", "error"},
      {"file", "a.ron"},          {"line", "2"},
      {"column", "35"},           {"end_line", "2"},
      {"end_column", "37"},       {"cue", "node 0 (Line)"}};
  for (const auto& [field, value] : fault) CHECK(report.text({"diagnostics", "0", field}) == value);
}

TEST_CASE("check's JSON has null for no cue, and the edit that fixes a typo") {
  const Sandbox box;
  box.write("a.ron", replaced(valid_source(), "speed", "sped"));
  const ParsedText report("report.json", cine_check({"."}, {.format = "json"}).out);
  CHECK(report.node({"diagnostics", "0", "cue"}).is_null());
  CHECK(report.text({"diagnostics", "0", "fix", "replacement"}) == "speed");
}

TEST_CASE("the short format has a line a fault, by file and place") {
  const Sandbox box;
  box.write("b.ron", source_with_warning());
  box.write("a.ron", faulty_source());
  const std::string out = cine_check({"b.ron", "a.ron", "./a.ron"}, {.format = "short"}).out;
  CHECK(out.starts_with("a.ron:2:35: error[unknown-target]: node 0 (Line): "));
  CHECK(contains(out, "\nb.ron:3:1: warning[unreachable-node]: "));
  CHECK(std::ranges::count(out, '\n') == 2);
}

TEST_CASE("a file in a folder that does not parse is reported if it looks like content") {
  const Sandbox box;
  box.write("scene.yaml", "id: yard\nduration: [10\ntracks: []\n");
  box.write("settings.json", "{ volume: ");
  CHECK(only_finding(check()).file == "scene.yaml");
}

TEST_CASE("a link to a folder is not followed") {
  const Sandbox box;
  box.write("inside/a.ron", faulty_source());
  std::filesystem::create_directory_symlink("..", "inside/again");
  CHECK(only_finding(check()).file == "inside/a.ron");
}

TEST_CASE("a project's sources and exclusions choose the files, but never drop a named one") {
  const Sandbox box;
  box.write("cine.yaml", "sources: [talk]\nexclude: [\"**/draft_*\"]\n");
  box.write("talk/good.ron", valid_source());
  box.write("talk/old/draft_1.ron", faulty_source());
  box.write("attic/bad.ron", faulty_source());
  CHECK(cine_check({}).out == "Checked 1 asset: no faults.\n");
  CHECK(rules_of(check({"talk/old/draft_1.ron"})) == Names{"unknown-target"});
  box.write("cine.yaml", "sources: [talk, tlak]\nexclude: [talk/old]\n");
  CHECK(marks_of(check(Names{})) == Names{"missing-file tlak"});
}

TEST_CASE("output does not depend on the number of threads", "[threads]") {
  const Sandbox box;
  for (int index = 0; index < 40; ++index)
    box.write(fmt::format("{}.ron", index),
              index % 3 == 0 ? faulty_source() : source_with_warning());
  const auto with_jobs = [](unsigned jobs) {
    return run_command({"."}, [&](cli::Context context) {
      context.request.workers.jobs = jobs;
      return run_check(context, {});
    });
  };
  CHECK(contains(with_jobs(1).out, "14 errors, 26 warnings"));
  CHECK(with_jobs(1).out == with_jobs(8).out);
}

TEST_CASE("control characters of a source or a file name never reach the output raw") {
  const Sandbox box;
  const std::string noise = "\x1b[2J\x07\xc2\x9b\xe2\x80\xae\xe2\x80\xac";
  const std::string story = dialogue_with(
      {R"(Line(id: 0, speaker: "@", text: "@", next: "@"))",
       R"(Choice(id: "@", options: [(text: "@", next: 99)]))", R"(End(id: "spare@"))"},
      R"(id: "@", speakers: [(name: "@")])");
  std::string text;
  for (const char character : story) text += character == '@' ? noise : std::string(1, character);
  const std::string path = box.write("odd" + noise + ".ron", text);
  const std::vector<Outcome> outcomes{
      cine_check({path}),
      cine_check({path}, {.format = "short"}),
      cine_check({path}, {.format = "json"}),
      cine_check({"absent" + noise}),
      cine_bounds({path}),
      cine_bounds({path}, {.format = "json", .budget = 0}),
      cine_play(path, {.fps = 2, .frames = true}),
      cine_play(path, {.format = "jsonl", .fps = 2, .frames = true}),
      cine_dump(path),
      cine_build({path}, "out" + noise)};
  for (const Outcome& outcome : outcomes) {
    const std::string printed = outcome.out + outcome.err;
    CAPTURE(printable(printed));
    CHECK(contains(printed, "[2J"));
    CHECK(printed.find_first_of("\x1b\x07") == kNowhere);
    CHECK_FALSE(contains(printed, "\xc2\x9b"));
    CHECK_FALSE(contains(printed, "\xe2\x80\xae"));
  }
}

TEST_CASE("a fault on a huge line is shown in a short excerpt") {
  const Sandbox box;
  box.write("a.ron", replaced(faulty_source(), "Héllo.", repeated("é", 50'000)));
  const std::string out = cine_check({"."}).out;
  CHECK(contains(out, "next: 98"));
  CHECK(out.size() < 1000);
}

}  // namespace cine::test
