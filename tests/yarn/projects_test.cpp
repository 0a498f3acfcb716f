#include "tests/cli/play_rows.hpp"
#include "tests/language/story_project.hpp"
#include "tests/yarn/scripts.hpp"

namespace cine::test {
namespace {

Names asset_ids(const Names& paths) {
  Files files;
  const driver::Compilation compilation(files, {.scripts = cli::lua_engine(), .paths = paths});
  Names ids;
  for (const driver::Unit& unit : compilation.units()) {
    if (unit.asset) ids.emplace_back(unit.asset->id);
  }
  return ids;
}

void write_two_scripts(const Sandbox& box, const std::string& folder) {
  box.write(folder + "/a.yarn", yarn_node("Start", "<<jump Other>>"));
  box.write(folder + "/b.yarn", yarn_node("Other", "Hello."));
}

}  // namespace

TEST_CASE("a .yarnproject is one asset, whichever of its files is named") {
  const Sandbox box;
  box.write("cine.yaml", "");
  write_two_scripts(box, "game/lines");
  box.write("game/Samples~/c.yarn", yarn_node("Start", "A sample."));
  const std::string project = GENERATE(
      R"({"projectFileVersion": 2, "sourceFiles": ["**/*.yarn"], "excludeFiles": ["**/*~/*"]})",
      R"({"ProjectFileVersion": 4, "SourceFiles": ["./LINES/../lines/*.YARN",], /* none */ "definitions": null})",
      R"({"projectFileVersion": 3, "sourceFiles": ["..\\game\\lines\\**"]})");
  box.write("game/Main.yarnproject", project);
  CHECK(asset_ids({"."}) == Names{"game/Main", "game/Samples~/c"});
  CHECK(asset_ids({"game/lines/b.yarn", "game/lines/a.yarn"}) == Names{"game/Main"});
  CHECK(check().empty());
}

TEST_CASE("scripts without a project make one asset for each folder, unless one is named") {
  const Sandbox box;
  write_two_scripts(box, "town");
  write_two_scripts(box, "wood");
  CHECK(asset_ids({"."}) == Names{"town", "wood"});
  CHECK(played("town", {}, "line", "text") == Names{"Hello."});
  CHECK(contains(only_finding(check({"town/a.yarn"})).help, "name their folder"));
  REQUIRE(cine_build({"."}, "out").status == Status::Success);
  CHECK(std::filesystem::exists("out/wood.cine"));
}

TEST_CASE("a fault in a Yarn project is shown and fixed in its own file") {
  const Sandbox box;
  box.write("Main.yarnproject", "{}");
  box.write("a.yarn", yarn_node("Start", "<<jump Market>>"));
  box.write("b.yarn",
            yarn_node("Market", "Hello.\n<<jump Harbuor>>") + yarn_node("Harbour", "Bye."));
  const Finding finding = only_finding(check());
  CHECK(std::tuple(finding.file, finding.line, finding.column, finding.cue) ==
        std::tuple("b.yarn", 4U, 8U, "node \"Market\""));
  CHECK(cine_check({"."}, {.fixes = true}).status == Status::Success);
  CHECK(contains(read_text("b.yarn"), "<<jump Harbour>>"));
}

TEST_CASE("a jump to a node that is yet to be written is not fixed") {
  const Sandbox box;
  box.write("a.yarn", yarn_node("Start", "<<jump GoEast>>") + yarn_node("GoWest", "West."));
  CHECK(cine_check({"."}, {.fixes = true}).status == Status::FaultyContent);
  CHECK(contains(read_text("a.yarn"), "<<jump GoEast>>"));
}

TEST_CASE("a project's patterns fit folders in any letter case") {
  const Sandbox box;
  box.write("Dialogue/a.yarn", yarn_node("Start", "Hello."));
  CHECK(check({box.write("g.yarnproject", R"({"sourceFiles": ["dialogue/*.yarn"]})")}).empty());
}

TEST_CASE("a command can be declared to set variables") {
  const Sandbox box;
  const std::string project =
      "variables: {won: {type: bool}}\nfunctions: {}\ncommands: {duel: {holds: 9, sets: [won]}}";
  box.write("cine.yaml", project);
  box.write("a.yarn",
            yarn_node("Start", "Fight!\n<<duel>>\n<<if !$won>>\n<<jump Start>>\n<<endif>>"));
  CHECK(check().empty());
  box.write("cine.yaml", replaced(project, ", sets: [won]", ""));
  CHECK(check().front().rule == "no-way-out");
  check_faults([&](const std::string& text) { return check({box.write("cine.yaml", text)}); },
               {{replaced(project, "holds: 9, ", ""), "missing-field [won]", "seconds"},
                {replaced(project, "[won]", "[won, lost]"), "unknown-target lost", "`variables`"}});
}

TEST_CASE("a project file that cannot be used says why") {
  const Sandbox box;
  box.write("a.yarn", yarn_node("Start", "Hello."));
  check_faults(
      [&](const std::string& text) { return check({box.write("Main.yarnproject", text)}); },
      {{R"({"projectFileVersion": 5})", "bad-value 5", "newer"},
       {R"({"sourceFiles": [7]})", "bad-value 7", ""},
       {R"({"sourceFiles": ["none/*.yarn"]})", "unknown-document ", "patterns"},
       {R"({"definitions": "gone.ysls.json"})", "missing-file \"gone.ysls.json\"", "not checked"},
       {"title: Program\n---\n===\n", "syntax ", "upgrade"}});
}

TEST_CASE("commands are checked against cine.yaml") {
  const Sandbox box;
  box.write("cine.yaml",
            "names: {sounds: [bell]}\ncommands:\n  show: {takes: [text, \"bool?\"]}\n  ring: "
            "{takes: [sounds, int...]}\n"
            "  fade: {takes: [number], holds: 3}\n  save:\n");
  const auto check_command = [&](const std::string& body) {
    return check({box.write("a.yarn", yarn_node("Start", body))});
  };
  CHECK(
      check_command("<<show \"Old Mae\" True>>\n<<ring bell 1 2 {1 + 2}>>\n<<save>>\n<<wait {1}>>")
          .empty());
  check_faults(check_command,
               {{"<<shwo a>>", "unknown-target shwo", "`show`"},
                {"<<explode>>\n<<explode>>", "unknown-target explode", "declare it"},
                {"<<show>>", "type-mismatch <<show>>", ""},
                {"<<show a true c>>", "type-mismatch <<show a true c>>", "double quotes"},
                {"<<fade $t>>", "type-mismatch $t", "{$t}"},
                {"<<fade {true}>>", "type-mismatch {true}", ""},
                {"<<ring bell 1.5>>", "type-mismatch 1.5", ""},
                {"<<ring bel>>", "unknown-target bel", "`bell`"}});
  CHECK(describe(bake_yarn(box.write("a.yarn", yarn_node("Start", "<<fade 1>>"))).assets().front())
            .longest == 3 * kSecond);
}

TEST_CASE("commands and functions are checked against a project's definitions") {
  const Sandbox box;
  box.write("Main.yarnproject", R"({"definitions": "game.ysls.json"})");
  box.write("game.ysls.json",
            R"({"Commands": [{"YarnName": "walk", "Parameters": [{"Name": "to", "Type": "string"},
      {"Name": "hurry", "Type": "bool", "DefaultValue": "false"}]}],
    "functions": [{"yarnName": "health", "parameters": [], "return": {"type": "number"}}]})");
  const auto check_script = [&](const std::string& body) {
    return check({box.write("a.yarn", yarn_node("Start", body))});
  };
  CHECK(check_script("<<walk door hurry>>\n<<set $left to health()>>\n{$left}").empty());
  CHECK(only_finding(check_script("<<wlak door>>")).is_error);
  CHECK_FALSE(only_finding(check_script("<<dance>>")).is_error);
  CHECK(only_finding(check_script("<<if health()>>\n<<endif>>")).rule == "type-mismatch");
}

TEST_CASE("a command reaches the game with its values, and can be taken apart") {
  CHECK(YarnGame(open_text("story.yarn", yarn_node("Start", "<<give {1 + 1}x {true}>>"))).play() ==
        Names{"<<give 2x True>>"});
  const Sandbox box;
  box.write("a.yarn", yarn_node("Start", R"(<<give "Old \"Mae\"" {1 + 1}x>>)"));
  const Outcome outcome = cine_play("a.yarn", {.format = "jsonl"});
  CHECK(contains(outcome.out, R"("name":"give")"));
  CHECK(contains(outcome.out, R"(["Old \"Mae\"","2x"])"));
}

TEST_CASE("Yarn directs the camera and plays cutscenes") {
  const Sandbox box;
  box.write("cine.yaml", "names: {cameras: [crane], sounds: [bell, gull]}\n");
  box.write("gull.yaml", still_scene("gull", 40));
  const auto check_script = [&](const std::string& body) {
    return check({box.write("a.yarn", yarn_node("Start", body))});
  };
  CHECK(check_script("<<cine:camera crane 0.5 linear>>\n<<cutscene gull>>\n<<cine:release "
                     "crane>>\n<<cine:sound bell>>\n<<cine:fade 0 1>>")
            .empty());
  CHECK(played("a.yarn", {}, "camera", "op") == Names{"activate", "release"});
  CHECK(played("a.yarn", {}, "sound", "time") == Names{"0", "2"});
  check_faults(check_script, {{"<<cine:sound bel>>", "unknown-target bel", "`bell`"},
                              {"<<cine:fdae 1 1>>", "unknown-target cine:fdae", "`cine:fade`"},
                              {"<<cine:fade 1>>", "bad-value <<cine:fade 1>>", "BLACKNESS SECONDS"},
                              {"<<cine:fade 2 1>>", "bad-value 2", ""},
                              {"<<cutscene gul>>", "unknown-target gul", "`gull`"}});
}

TEST_CASE("a Yarn variable is its asset's own, unless cine.yaml declares it") {
  const Sandbox box;
  box.write("cine.yaml", "variables: {gold: {type: int, min: 0, max: 9}}\n");
  box.write("shop/a.yarn", yarn_node("Start",
                                     "<<declare $gold = 7>>\n<<declare $own = 1>>\n<<set $gold += "
                                     "5>>\n<<cutscene inn/b>>\n{$own}"));
  box.write("inn/b.yarn",
            yarn_node("Start", "<<declare $gold = 7>>\n<<set $own to 2>>\n{$gold} {$own}"));
  CHECK(check().empty());
  CHECK(played("shop/a.yarn", {}, "line", "text") == Names{"9 2", "1"});
  check_faults(
      [&](const std::string& body) {
        return check({box.write("inn/b.yarn", yarn_node("Start", body))});
      },
      {{"<<declare $gold = 12>>", "bad-value 12", "range"},
       {"<<declare $gold = true>>", "type-mismatch $gold", "cine.yaml"},
       {"<<set $gold /= 2>>", "type-mismatch $gold /= 2", "round"}});
}

TEST_CASE("the graph, the bounds and the coverage of Yarn speak of titles and lines") {
  const Sandbox box;
  box.write("a.yarn",
            yarn_node("Start", "-> Look\n    <<detour Aside>>\n    <<jump Start>>\n-> Leave"));
  box.write("b.yarn", yarn_node("Aside", "A gull."));
  box.write("Main.yarnproject", "{}");
  box.write("talk.test.lua", "dialogue.start('a.yarn') world.play('Leave')");
  const std::string graph = run_command({"a.yarn"}, [](const cli::Context& call) {
                              return run_graph(call, {.to = "dot"});
                            }).out;
  CHECK((contains(graph, "n0 -> n1 [label=\"detour\"") && contains(graph, "Aside\\n1 line") &&
         !contains(graph, "n2")));
  CHECK(contains(cine_bounds({"."}).out, "can loop through `Start` and `Aside`."));
  CHECK(contains(cine_test().out, "b.yarn:3: in `Aside`, `A gull.`"));
}

}  // namespace cine::test
