#include <cstdlib>
#include <map>
#include <sstream>
#include <sys/wait.h>

#include "compiler/base/unicode.hpp"
#include "tests/cli/commands.hpp"

// The real program, for what only its argument parser does.

namespace cine::test {
namespace {

/// Needs a sandbox, where it keeps what is printed.
Outcome run_program(const std::string& arguments) {
  const std::string command = "'" CINE_PROGRAM "' " + arguments + " >out.txt 2>err.txt </dev/null";
  const int status = std::system(command.c_str());  // NOLINT(cert-env33-c,concurrency-mt-unsafe)
  REQUIRE(WIFEXITED(status));
  return {static_cast<Status>(WEXITSTATUS(status)), read_text("out.txt"), read_text("err.txt")};
}

/// How many times a verbose log says that each file was parsed.
std::map<std::string, int> parses_by_file(const std::string& log) {
  constexpr std::string_view kPrefix = "cine: parsed ";
  std::map<std::string, int> counts;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(kPrefix)) ++counts[line.substr(kPrefix.size())];
  }
  return counts;
}

}  // namespace

TEST_CASE("the program gives its version, and help with examples for each command") {
  const Sandbox box;
  CHECK(run_program("--version").out ==
        fmt::format("cine {} (Unicode {})\n", cine_version(), unicode_version()));
  for (const std::string command :
       {"", "check", "bounds", "build", "play", "test", "dump", "explain", "init", "schema",
        "generate", "graph", "export", "convert"}) {
    const Outcome help = run_program(command + " --help");
    CHECK(help.status == Status::Success);
    CHECK(contains(help.out, "Examples:\n  cine " + command));
  }
}

TEST_CASE("wrong arguments exit with 2, and print only to standard error") {
  const Sandbox box;
  box.write("a.ron", valid_source());
  for (const char* arguments :
       {"", "chekc", "check --frmat json", "check --format xml", "check -j 0", "build a.ron",
        "play", "play a.ron a.ron", "play a.ron --choose x", "play a.ron --choose -1",
        "play a.ron --fps nan", "bounds --budget soon", "check --stage absent.json",
        "check --project absent.yaml"}) {
    CAPTURE(arguments);
    const Outcome outcome = run_program(arguments);
    CHECK(outcome.status == Status::WrongCall);
    CHECK(outcome.out.empty());
    CHECK_FALSE(outcome.err.empty());
  }
}

TEST_CASE("arguments reach their commands, before or after the file") {
  const Sandbox box;
  box.write("a.ron", dialogue_with({R"(Choice(id: 0, options: [(text: "Stay", next: 0,
      if: "x and y"), ("Go", 99)]))"}));
  const Outcome play = run_program("play --flag x=true --choose 0,0 a.ron --flag y --format jsonl");
  CHECK(play.status == Status::Success);
  CHECK(play.out ==
        cine_play("a.ron", {.format = "jsonl", .choices = {0, 0}, .flags = {"x", "y"}}).out);

  box.write("b.ron", source_with_warning());
  CHECK(run_program("check b.ron --deny-warnings").status == Status::FaultyContent);
  CHECK(contains(run_program("check --color always b.ron").out, "\x1b["));
  CHECK_FALSE(contains(run_program("check b.ron").out, "\x1b["));
}

TEST_CASE("the verbose log says which vocabularies went unchecked") {
  const Sandbox box;
  box.write("cine.yaml", "names: {music: [calm]}\n");
  box.write("a.yaml", sheet_with({"at: 0, do: sound, cue: bell", "at: 0, do: music, name: calm"}));
  const Outcome outcome = run_program("check -v");
  CHECK(contains(outcome.err, "sounds"));
  CHECK_FALSE(contains(outcome.err, "music"));
  CHECK(outcome.out == run_program("check").out);
}

TEST_CASE("a run parses each file once, though it is both an input and a dependency") {
  const Sandbox box;
  std::filesystem::copy(source_path("samples"), ".", std::filesystem::copy_options::recursive);
  // These words make the scene worth a look as a stage, and as a rig.
  box.write("scenes/harbour.yaml",
            read_text("scenes/harbour.yaml") + "# cameras: as in the cutscene\n");
  for (const char* command : {"check", "check -j 1", "check cutscenes/boarding.json", "bounds",
                              "build -o game.cine", "test"}) {
    CAPTURE(command);
    const Outcome outcome = run_program(std::string(command) + " -v");
    CHECK(outcome.status == Status::Success);
    const std::map<std::string, int> parses = parses_by_file(outcome.err);
    for (const auto& parsed : parses) {
      CAPTURE(parsed.first);
      CHECK(parsed.second == 1);
    }
    for (const char* file : {"cutscenes/boarding.json", "jetty.scene.json", "scenes/harbour.yaml",
                             "cameras/harbour.rig.yaml"}) {
      CAPTURE(file);
      CHECK(parses.contains(file));
    }
  }
}

}  // namespace cine::test
