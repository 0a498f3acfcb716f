#include "tests/cli/commands.hpp"
#include "validate/rules/registry.hpp"

namespace cine::test {
namespace {

/// The first block of a language after a heading of a page.
std::string example(const std::string& page, std::string_view heading,
                    const std::string& language) {
  const std::string text = read_text(source_path(page));
  const std::size_t fence = text.find("```" + language + '\n', text.find(heading));
  REQUIRE(fence != std::string::npos);
  const std::size_t begin = text.find('\n', fence) + 1;
  return text.substr(begin, text.find("```", begin) - begin);
}

}  // namespace

TEST_CASE("the manual's examples of content have no faults") {
  const auto faults = [](const std::string& page, std::string_view heading,
                         const std::string& language) {
    return rules_of(check_text("example." + language, example(page, heading, language)));
  };
  CHECK(faults("docs/formats.md", "## Scenes", "yaml") == Names{});
  CHECK(faults("docs/formats.md", "## Cue sheets", "json") == Names{});
  CHECK(faults("docs/formats.md", "## Dialogues", "ron") == Names{});
  CHECK(faults("docs/cameras.md", "# Cameras", "yaml") == Names{});
  CHECK(faults("docs/cameras.md", "## Tracks", "ron") == Names{});
  const SourceFile project{.path = "cine.yaml",
                           .text = example("docs/projects.md", "# Projects", "yaml")};
  CHECK(read::read_project(project, validate::project_fields())->diagnostics.empty());
}

TEST_CASE("the manual's Yarn has the fault that it is said to have") {
  const std::string script = example("docs/yarn.md", "# Yarn", "yarn");
  CHECK(rules_of(check_text("example.yarn", script)) == Names{"no-way-out"});
  const SourceFile project{.path = "cine.yaml",
                           .text = example("docs/yarn.md", "## What is proved", "yaml")};
  CHECK(read::read_project(project, validate::project_fields())->diagnostics.empty());
}

TEST_CASE("the manual's story has no faults, and plays") {
  const Sandbox box;
  box.write("cine.yaml", example("docs/stories.md", "# Stories", "yaml"));
  box.write("stall.ron", example("docs/stories.md", "# Stories", "ron"));
  std::filesystem::copy(source_path("samples/scenes/harbour.yaml"), ".");
  std::filesystem::copy(source_path("samples/sets"), "sets");
  box.write("set.yaml",
            "speakers: []\nstart: 0\nnodes:\n- End: {id: 1}\n- Do:\n    id: 0\n    next: 1\n    "
            "actions:\n    " +
                replaced(example("docs/stories.md", "## Set", "yaml"), "\n", "\n    "));
  CHECK(rules_of(check()) == Names{});
  CHECK(contains(cine_play("stall.ron").out, "Morning, stranger."));
}

TEST_CASE("the manual's first shot has the fault that it is said to have, and the remedy works") {
  const Sandbox box;
  box.write("cine.yaml", example("docs/shots.md", "# Shots", "yaml"));
  const std::string sheet = example("docs/shots.md", "a whole cue sheet", "yaml");
  box.write("a.yaml", sheet);
  CHECK(contains(cine_check({"."}).out, example("docs/shots.md", "# Shots", "text")));
  box.write("a.yaml", replaced(sheet, "[3, 1.6, 0]", "[3, 1.6, 2]") + "  " +
                          example("docs/shots.md", "## Moving the camera", "yaml"));
  CHECK(rules_of(check()) == Names{});
}

TEST_CASE("the manual's Lua runs on the sample game") {
  const Sandbox box;
  std::filesystem::copy(source_path("samples"), ".", std::filesystem::copy_options::recursive);
  const std::string script =
      box.write("game.lua", example("docs/lua.md", "## The script API", "lua"));
  const Outcome played =
      run_command({}, [&](const cli::Context& call) { return run_play(call, {.script = script}); });
  CHECK(contains(played.out, "go=open_water"));
  box.write("a.test.lua", example("docs/lua.md", "## Content tests", "lua"));
  CHECK(cine_test({"a.test.lua"}).status == Status::Success);
  box.write("rules/house.lua",
            read_text("rules/house.lua") +
                replaced(example("docs/lua.md", "## House rules", "lua"), "42", "33"));
  CHECK(rules_of(check()) == Names{"short-cutscene-lines"});
}

TEST_CASE("the README's diagnostic is one that cine prints") {
  std::string shown = example("README.md", "# cine", "text");
  shown.insert(shown.find("samples/"), source_path(""));
  const Outcome outcome =
      run_command({source_path("samples/broken")},
                  [](const cli::Context& context) { return cli::run_check(context, {}); });
  CHECK(outcome.out.find(shown) != std::string::npos);
}

}  // namespace cine::test
