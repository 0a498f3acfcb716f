#include "tests/support/content.hpp"

namespace cine::test {
namespace {

std::string sheet_naming(const std::string& mark) {
  return fmt::format(
      R"({{"end": 1, "reach": 1, "stop": 0, "head": 1, "fov": 50, "pace": 1, "limit": 8,
          "cast": {{}}, "cues": [{{"at": 0, "do": "prepare", "where": "{}"}}]}})",
      mark);
}

std::string world_playing(const std::string& url) {
  return R"("world": {"loader": {"assets": {"s": {"url": ")" + url +
         R"("}}}, "cutscene": {"script": "s", "kinds": []}})";
}

std::string mark_actor(const std::string& name) {
  return R"({"is": "mark", "name": ")" + name + R"(", "at": [1, 2]})";
}

std::string actors_with(const std::string& mark) {
  return R"("actors": [{"is": "cutscene"}, )" + mark_actor(mark) + "]";
}

std::string stage_of(const std::string& url, const std::string& mark) {
  return "{" + world_playing(url) + ", " + actors_with(mark) + "}";
}

}  // namespace

TEST_CASE("a stage is looked for up to two folders above its sheet, and among the inputs") {
  const Sandbox box;
  box.write("town.json", stage_of("/games/town/intro.json?v=2", "well"));
  CHECK(check({box.write("a/b/intro.json", sheet_naming("well"))}).empty());
  std::filesystem::remove_all("a");
  const std::string deep = box.write("a/b/c/intro.json", sheet_naming("well"));
  const Finding finding = only_finding(check({deep}));
  CHECK(finding.rule == "unknown-target");
  CHECK(contains(finding.help, "--stage"));
  CHECK(check({deep, "town.json"}).empty());
}

TEST_CASE("a url means the sheet with the longest matching tail") {
  const Sandbox box;
  box.write("town.json", stage_of("/games/act1/intro.json", "well"));
  box.write("act1/intro.json", sheet_naming("well"));
  box.write("act2/intro.json", sheet_naming("well"));
  CHECK(only_finding(check()).file == "act2/intro.json");
  CHECK(check({"act1/intro.json"}).empty());
  CHECK(only_finding(check({"act2/intro.json"})).rule == "unknown-target");
}

TEST_CASE("of sheets that match a url equally, the one nearest to the stage is meant") {
  const Sandbox box;
  for (const std::string game : {"farm", "port"}) {
    box.write(game + "/stage.json", stage_of("/assets/intro.json", game));
    box.write(game + "/assets/intro.json", sheet_naming(game));
  }
  CHECK(listing_of(check()).empty());
}

TEST_CASE("a mark must be on every stage that plays the sheet, and the first gives its place") {
  const Sandbox box;
  box.write("intro.json", sheet_naming("well"));
  box.write("day.json", stage_of("/intro.json", "well"));
  const std::string alone = run_command({"intro.json"}, cli::run_dump).out;
  box.write("night.json", replaced(stage_of("/intro.json", "well"), "[1, 2]", "[7, 7]"));
  CHECK(run_command({"intro.json"}, cli::run_dump).out == alone);
  box.write("night.json", stage_of("/intro.json", "pond"));
  const Finding finding = only_finding(check());
  CHECK(contains(finding.message + finding.help, "night.json"));
}

TEST_CASE("a stage takes marks from what it extends and from its file of actors") {
  const Sandbox box;
  box.write("parts/base.json",
            "{" + world_playing("/intro.json") + R"(, "actors": [)" + mark_actor("well") + "]}");
  box.write("parts/props.json", "[" + mark_actor("cart") + "]");
  box.write("town.json", R"({"extends": "parts/base.json", "actorsFile": "parts/props.json", )" +
                             actors_with("gate") + "}");
  for (const char* mark : {"well", "cart", "gate"}) {
    box.write("intro.json", sheet_naming(mark));
    CHECK(listing_of(check()).empty());
    CHECK(listing_of(check({"intro.json"})).empty());
  }
  std::filesystem::remove("parts/props.json");
  CHECK(rules_of(check()) == Names{"missing-stage-file"});
}

TEST_CASE("a child scene inherits from its manager what it lacks, and only that") {
  const Sandbox box;
  box.write("game.json",
            "{" + world_playing("/intro.json") +
                R"(, "prefabs": {"scenemanager": {"scenes": {"a": {"file": "scenes/a.json"}}}}})");
  box.write("scenes/a.json", "{" + actors_with("well") + "}");
  box.write("intro.json", sheet_naming("well"));
  CHECK(listing_of(check({"intro.json"})).empty());
  box.write("scenes/a.json", stage_of("/other.json", "well"));
  CHECK(rules_of(check({"intro.json"})) == Names{"unknown-target"});
}

TEST_CASE("any layer of a stage may be named, and a manager's child given as the stage") {
  const Sandbox box;
  box.write("intro.yaml", sheet_with({"at: 1, do: face, who: bo, to: gate"}));
  box.write("game.scene.json",
            R"({"prefabs": {"scenemanager": {"scenes": {"a": {"file": "a.scene.json"}}}},
      "world": {"loader": {"assets": {"i": {"url": "/intro.yaml"}}}, "cutscene": {"script": "i"}}})");
  box.write("a.scene.json", R"({"actors": [{"is": "cutscene"}], "actorsFile": "a.actors.json"})");
  box.write("a.actors.json", R"([{"is": "mark", "name": "gate", "at": [1, 2]},
      {"is": "smith", "name": "Ada"}, {"is": "smith", "name": "Bo"}])");
  box.write("other.json", "[]");
  CHECK(listing_of(check({"intro.yaml", "a.scene.json", "a.actors.json", "game.scene.json"}))
            .empty());
  CHECK(rules_of(check({"other.json"})) == Names{"unknown-document"});
  Files files;
  CHECK(listing_of(check_request(files, {.scripts = cli::lua_engine(),
                                         .paths = {"intro.yaml"},
                                         .stage = "a.scene.json"}))
            .empty());
}

TEST_CASE("in a stage with no actors, a named mark prefab is a mark") {
  const Sandbox box;
  box.write("town.json", "{" + world_playing("/intro.json") +
                             R"(, "prefabs": {"mark": {"name": "well", "at": [1, 2]}}})");
  CHECK(check({box.write("intro.json", sheet_naming("well"))}).empty());
}

TEST_CASE("a stage that is given replaces those that are found") {
  const Sandbox box;
  box.write("intro.json", sheet_naming("pond"));
  box.write("town.json", stage_of("/intro.json", "well"));
  box.write("far/park.json", stage_of("/other.json", "pond"));
  Files files;
  CHECK(
      check_request(
          files, {.scripts = cli::lua_engine(), .paths = {"intro.json"}, .stage = "far/park.json"})
          .empty());
}

TEST_CASE("a fault of a stage is reported once, and its sheets are not blamed") {
  const Sandbox box;
  const std::string fade =
      R"([{"at": 0, "do": "fade", "to": 1, "over": 9, "x-allow": "cut-off-by-end"}, )";
  box.write("intro.json", replaced(sheet_naming("well"), "[", fade));
  const std::string stage = stage_of("/intro.json", "well");
  for (const std::string& faulty :
       {replaced(stage, "[1, 2]", "[1]"), replaced(stage, "[1, 2]", "[1 2]"),
        replaced(stage, "\"well\"", "[]"), replaced(stage, "\"kinds\": []", "\"settle\": -1"),
        replaced(stage, "\"cutscene\"}", R"("cutscene"}, {"is": "cutscene"})")}) {
    box.write("town.json", faulty);
    CHECK(only_finding(check()).file == "town.json");
    CHECK(only_finding(check({"intro.json"})).file == "town.json");
  }
}

TEST_CASE("a stage that extends itself is read once") {
  const Sandbox box;
  box.write("intro.json", sheet_naming("well"));
  box.write("town.json",
            replaced(stage_of("/intro.json", "well"), "{", R"({"extends": "town.json", )"));
  CHECK(only_finding(check({"intro.json"})).file == "town.json");
}

TEST_CASE("a stage's cutscene actor can start the sheet, and its settings are spelt right") {
  const Sandbox box;
  box.write("intro.json", sheet_naming("well"));
  const std::string stage = stage_of("/intro.json", "well");
  box.write("town.json",
            replaced(stage, R"("is": "cutscene")", R"("is": "cutscene", "starts": true)"));
  CHECK(contains(run_command({"intro.json"}, cli::run_dump).out, R"("auto": true)"));
  box.write("town.json", replaced(stage, R"("script")", R"("setle": 1, "script")"));
  CHECK(marks_of(check()) == Names{R"(misspelt-field "setle")"});
}

TEST_CASE("a stage's yaw of more than a turn is taken for degrees, in a kind that can be cast") {
  const Sandbox box;
  box.write("intro.json", sheet_naming("well"));
  const auto check_actor = [&](const std::string& actor) {
    const std::string stage = replaced(stage_of("/intro.json", "well"), "[]", R"(["smith"])");
    box.write("town.json", replaced(stage, "[1, 2]}", "[1, 2]}, " + actor));
    return check();
  };
  const Finding finding = only_finding(check_actor(R"({"is": "smith", "yaw": 90})"));
  CHECK(finding.rule == "yaw-in-degrees");
  CHECK_FALSE(finding.is_error);
  CHECK(finding.help == "for 90 degrees, write 1.571");
  CHECK(marks_of(check_actor(R"({"is": "smith", "yaw": -7})")) == Names{"yaw-in-degrees -7"});
  CHECK(check_actor(R"({"is": "smith", "yaw": 6.29})").empty());
  CHECK(check_actor(R"({"is": "lamp", "yaw": 90})").empty());
}

}  // namespace cine::test
