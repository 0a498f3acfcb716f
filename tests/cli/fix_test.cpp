#include "cli/platform/watch.hpp"
#include "tests/cli/commands.hpp"

namespace cine::test {
namespace {

std::string in_utf16(const std::string& ascii, bool is_big) {
  std::string bytes = is_big ? "\xFE\xFF" : "\xFF\xFE";
  for (const char letter : ascii) {
    // `@` stands for an emoji, which takes two units.
    if (letter == '@')
      bytes += is_big ? std::string("\xD8\x3D\xDE\x31") : std::string("\x3D\xD8\x31\xDE");
    if (letter != '@') bytes += is_big ? std::string{'\0', letter} : std::string{letter, '\0'};
  }
  return bytes;
}

}  // namespace

TEST_CASE("a fix changes only the fault, in every encoding and with any line ends") {
  const Sandbox box;
  const std::string good = "# @ keep\r\n" +
                           sheet_with({"at: 0, do: walk, who: ada, to: 'well', gear: null"}) +
                           "# end\r";
  // The typo in `who` only shows once the cue's kind is fixed.
  const std::string bad =
      replaced(replaced(replaced(good, "walk, who: ada", "wlak, who: adda"), "'well'", "'wel'"),
               "pace", "paec");
  const std::vector<std::function<std::string(const std::string&)>> forms{
      [](const std::string& text) { return replaced(text, "@", "😱"); },
      [](const std::string& text) { return "\xEF\xBB\xBF" + text; },
      [](const std::string& text) { return in_utf16(text, true); },
      [](const std::string& text) { return in_utf16(text, false); }};
  for (const auto& form : forms) {
    box.write("a.yaml", form(bad));
    const Outcome outcome = cine_check({"."}, {.fixes = true});
    CHECK(outcome.status == Status::Success);
    CHECK(outcome.err == "Fixed 4 faults in a.yaml.\n");
    CHECK(read_text("a.yaml") == form(good));
  }
}

TEST_CASE("what is in doubt, or read-only, is not fixed") {
  const Sandbox box;
  box.write("cine.yaml", "names: {sounds: [door2, bells, belle, ending_a, GuardA, happy]}");
  const std::string doubtful =
      sheet_with({"at: 0, do: sound, cue: door3", "at: 0, do: sound, cue: bell",
                  "at: 0, do: sound, cue: ending_b", "at: 0, do: sound, cue: GuardB",
                  "at: 0, do: sound, cue: unhappy"});
  box.write("a.yaml", doubtful);
  const std::string locked = sheet_with({"at: 0, do: face, who: adda, to: bo"});
  std::filesystem::permissions(box.write("b.yaml", locked), std::filesystem::perms::owner_read);
  const Outcome outcome = cine_check({"."}, {.fixes = true});
  CHECK(outcome.status == Status::FaultyContent);
  CHECK(contains(outcome.err, "b.yaml: it is read-only"));
  CHECK(read_text("a.yaml") == doubtful);
  CHECK(read_text("b.yaml") == locked);
}

TEST_CASE("a wait for a misspelt member is not fixed into a wait for the line") {
  const Sandbox box;
  const auto sheet = [](const std::string& waited) {
    return replaced(sheet_with({"at: 0, do: walk, who: lina, to: well, gear: null",
                                "at: 0, do: wait, who: " + waited}),
                    "cast: {", "cast: {lina: {kind: smith, name: Lina}, ");
  };
  box.write("a.yaml", sheet("Lina"));
  cine_check({"."}, {.fixes = true});
  CHECK(read_text("a.yaml") == sheet("lina"));
}

TEST_CASE("a diff shows the fixes and changes nothing") {
  const Sandbox box;
  const std::string text = "Dialogue(speakers: [],\nstrat: 0, nodes: [End(id: 0)])";
  const Outcome outcome = cine_check({box.write("a.ron", text)}, {.shows_diff = true});
  CHECK(outcome.status == Status::FaultyContent);
  CHECK(outcome.out ==
        "--- a/a.ron\n+++ b/a.ron\n@@ -1,2 +1,2 @@\n Dialogue(speakers: [],\n"
        "-strat: 0, nodes: [End(id: 0)])\n\\ No newline at end of file\n"
        "+start: 0, nodes: [End(id: 0)])\n\\ No newline at end of file\n");
  CHECK(read_text("a.ron") == text);
}

TEST_CASE("a watch sees saves, renames and new files, and not an editor's swap file") {
  const Sandbox box;
  const auto is_seen = [&](const std::function<void()>& change) {
    std::filesystem::last_write_time(
        box.write("a.ron", valid_source()),
        std::filesystem::file_time_type::clock::now() - std::chrono::hours(1));
    cli::Watch watch;
    Files files;
    check_request(files, {.scripts = cli::lua_engine(), .paths = {"."}});
    watch.remember(files);
    change();
    return watch.has_changed();
  };
  CHECK_FALSE(is_seen([&] { box.write(".a.ron.swp", ""); }));
  CHECK(is_seen([&] { box.write("a.ron", valid_source()); }));
  CHECK(is_seen([&] { std::filesystem::rename(box.write(".new", valid_source()), "a.ron"); }));
  CHECK(is_seen([&] { std::filesystem::remove("a.ron"); }));
  CHECK(is_seen([&] { box.write("b.txt", ""); }));
}

TEST_CASE("a watch sees a path that was missed come to be") {
  const Sandbox box;
  std::filesystem::last_write_time(
      box.write("cine.yaml", "sources: [talks]"),
      std::filesystem::file_time_type::clock::now() - std::chrono::hours(1));
  cli::Watch watch;
  Files files;
  check_request(files, {cli::lua_engine()});
  watch.remember(files);
  CHECK_FALSE(watch.has_changed());
  std::filesystem::create_directory("talks");
  CHECK(watch.has_changed());
}

TEST_CASE("a fix keeps its file's syntax and anchors, and waits for a valid call") {
  const Sandbox box;
  box.write(
      "a.ron",
      R"((id: "a", duration: 9, tracks: [(type: "actor", path_mod: "spline", keyframes: [(tick: 0, position: (0, 0, 0))])]))");
  const std::string anchored =
      scene_with("type: actor", {"tick: 0, position: [0, 0, 0], yaw: &y 270"});
  box.write("b.yaml", anchored);
  CHECK(cine_check({"."}, {.ignore = {"no-such-rule"}, .fixes = true}).status == Status::WrongCall);
  CHECK(contains(read_text("a.ron"), "path_mod:"));
  CHECK(cine_check({"."}, {.fixes = true}).status == Status::Success);
  CHECK(read_text("b.yaml") == anchored);
}

TEST_CASE("one check suggests a name for each of thousands of misspelt flags") {
  const Sandbox box;
  constexpr int kFlags = 1200;
  std::string flags;
  std::string nodes;
  for (int id = 0; id < kFlags; ++id) {
    flags += fmt::format("met_the_smith_{},", id);
    nodes += fmt::format(R"(Branch(id: {0}, if: "met_teh_smith_{0}", then: {1}, else: {1}),)", id,
                         id + 1);
  }
  box.write("cine.yaml", fmt::format("names: {{flags: [{}]}}", flags));
  box.write("a.ron", fmt::format("Dialogue(start: 0, speakers: [], nodes: [{} End(id: {})])", nodes,
                                 kFlags));
  const auto has_suggestion = [](const auto& finding) {
    return finding.help.starts_with("did you mean");
  };
  CHECK(std::ranges::count_if(check(), has_suggestion) == kFlags);
}

}  // namespace cine::test
