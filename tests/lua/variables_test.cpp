#include <cstddef>
#include <lua.hpp>

#include "cine/cine.hpp"
#include "cine/lua.h"
#include "tests/cli/story_project.hpp"

// Scripts and tests on variables, functions and assets that play others.

namespace cine::test {
namespace {

Outcome test_story(const VariablesProject& project, const std::string& script) {
  return cine_test({project.write("a.test.lua", script)});
}

/// Returns the output of a test that must pass.
std::string passing_story_test(const VariablesProject& project, const std::string& script) {
  const Outcome outcome = test_story(project, script);
  INFO(outcome.out << outcome.err);
  CHECK(outcome.status == Status::Success);
  return outcome.out;
}

}  // namespace

TEST_CASE("a test reads and sets variables of any type before any play") {
  const VariablesProject project;
  project.saying("a", "{hero} {gold} {pace} {mood} {met}");
  passing_story_test(project, R"(
    test("set", function()
      flags.set("hero", "Wren") flags.set("gold", 99) flags.set("pace", 0.3)
      flags.set("mood", "wary") flags.set("met", 1)
      expect.flag("pace", 0.3) expect.flag("hero", "Wren") expect.flag("met")
      expect.equal({flags.get("gold"), flags.count("gold"), flags.count("met")}, {true, 50, 1})
      dialogue.start("a.ron") expect.line("Wren 50 0.3 wary true")
    end)
    test("fresh", function()
      expect.equal({flags.value("hero"), flags.value("met"), flags.value("bell")}, {"Stranger", false, 0})
    end))");
  const std::vector<std::pair<std::string, std::string>> wrong{
      {"flags.set('gold', 1.5)", "`gold` must be a whole number, not `1.5`"},
      {"flags.set('hero', 3)", "must be a string"},
      {"flags.set('met')", "must be true or false, not `nil`"},
      {"flags.set('mood', 'cross')", "`mood` cannot be `cross`"},
      {"flags.count('hero')", "flags.value"},
      {"expect.flag('hero', 'Wren')", "actual: \"Stranger\""}};
  for (const auto& [script, message] : wrong) {
    const std::string out = test_story(project, script).out;
    CAPTURE(out);
    CHECK(contains(out, message));
  }
}

TEST_CASE("a running dialogue sees an answer, and is warned not to see flags.set") {
  const VariablesProject project;
  project.dialogue(
      "a", {R"(Do(id: 0, actions: [Await(name: "ask", limit: 1, sets: ["hero"])], next: 1))",
            R"(Line(id: 1, text: "{hero} {gold}", next: 2))",
            R"(Do(id: 2, actions: [Set(key: "mood", to: "'wary'")], next: 99))"});
  const std::string out = passing_story_test(project, R"(
    dialogue.start("a.ron") world.step(0)
    flags.set("gold", 3) flags.set("n", 4)
    expect.equal(pcall(dialogue.answer, {hero = true}), false)
    expect.equal(pcall(dialogue.answer, {gold = 1}), false)
    dialogue.answer({hero = "Wren"})
    expect.line("Wren 20") world.play()
    expect.flag("hero", "Wren") expect.flag("gold", 3) expect.flag("mood", "wary")
    expect.event({kind = "DialogueEvent", event = "set", flag = "mood", value = "wary"}))");
  CHECK(contains(out, "does not see this change of `gold`"));
  CHECK_FALSE(contains(out, "`n`"));
}

TEST_CASE("a global answers a game's function, before the command line does") {
  const VariablesProject project;
  const std::string path =
      project.saying("a", "{has_item('rope')} {has_item('key')} {luck()} {select()}");
  passing_story_test(project, R"(
    test("none", function() dialogue.start("a.ron") expect.line("false false 0 0") end)
    test("globals", function()
      function has_item(name) return name == "rope" end
      luck = 7
      dialogue.start("a.ron") expect.line("true false 7 0")
    end))");
  CHECK(contains(test_story(project, "function luck() return 'x' end dialogue.start('a.ron')").out,
                 "the result of `luck` must be a number, not `x`"));
  const std::string script =
      project.write("a.lua", "function has_item(name) if name == 'key' then return false end end");
  CHECK(contains(cine_play(path, {.functions = {"has_item=true"}, .script = script}).out,
                 "true false 0 0"));
}

TEST_CASE("a test's seed gives the dice of `cine play`") {
  const VariablesProject project;
  const std::string path = project.saying("a", "{dice(1000000)}");
  const std::string trace = cine_play(path, {.seed = 12}).out;
  const std::size_t first = trace.find("text=") + 5;
  const std::string thrown = trace.substr(first, trace.find('\n') - first);
  CHECK(cine_play(path).out != trace);
  passing_story_test(
      project, fmt::format("flags.seed(12) dialogue.start('a.ron') expect.line('{}')", thrown));
}

TEST_CASE("a callee's events are its own, and the director steps aside for its shots") {
  const VariablesProject project;
  project.write("main.rig.yaml", R"(director: {player_view: home, blend: {curve: linear, secs: 1}}
cameras: [{name: home, body: {fixed: {position: [0, 0, 0], look_at: [0, 0, -1]}}}])");
  project.write(
      "walk.yaml",
      sheet_with({"at: 0, do: shot, name: wide, pos: [0, 2, 8], look: ada, over: 0",
                  "at: 1, do: walk, who: bo, to: well, gear: null", "at: 1, do: wait, who: bo"}));
  project.dialogue("a", {R"(Do(id: 0, actions: [Play(asset: "walk")], next: 1))",
                         R"(Line(id: 1, text: "Back.", next: 99))"});
  passing_story_test(project, R"(
    events.listen(function() camera.pose() end)
    dialogue.start("a.ron") world.step(2)
    test("to its end", function()
      expect.event({kind = "DialogueEvent", event = "call", asset = "a", callee = "walk"})
      expect.near(camera.pose().position, {0, 2, 8})
      expect.near(world.position("bo"), {0.6, 0, 0.8})
      local walk = expect.event({kind = "CutsceneEvent", event = "walk", asset = "walk", who = "bo"})
      expect.equal(cutscene.finish(walk.token), true)
      world.step(9.5)
      expect.event({event = "return", asset = "walk", time = 11})
      expect.no_event({kind = "CutsceneEnded"})
      expect.line("Back.")
      expect.near(camera.pose().position, {0, 1, 4})
    end)
    test("stopped", function()
      dialogue.stop()
      expect.event({kind = "DialogueEnded", asset = "a", stopped = true})
      world.step(0.5)
      expect.near(camera.pose().position, {0, 1, 4})
    end))");
}

TEST_CASE("stopping a dialogue releases the coverage that its callee ordered") {
  const VariablesProject project;
  project.write("main.rig.yaml", R"(director: {player_view: home}
cameras: [{name: home, body: {fixed: {position: [0, 0, 0], look_at: [0, 0, -1]}}}])");
  project.write("shop.ron",
                dialogue_with({R"(Line(id: 0, speaker: 0, text: "Rope?", next: 99,
          timeline: [Key(at: 0, action: Camera(op: Cover(shot: Speaker)))]))"},
                              R"(speakers: [Speaker(name: "Ada"), Speaker(name: "Bo")])"));
  project.dialogue("a", {R"(Do(id: 0, actions: [Play(asset: "shop")], next: 99))"});
  passing_story_test(project, R"(
    dialogue.start("a.ron") world.step(0.1)
    expect.equal(camera.active() ~= "home", true)
    dialogue.stop() expect.camera("home"))");
}

TEST_CASE("coverage counts a callee's nodes and options as its own") {
  const VariablesProject project;
  project.dialogue("shop", {R"(Choice(id: 0, options: [("Pay {gold}", 99), ("Leave", 99)]))"});
  project.dialogue("a", {"Pick(id: 0, how: Cycle, of: [(next: 1), (next: 2)])",
                         R"(Do(id: 1, actions: [Play(asset: "shop")], next: 99))",
                         R"(Line(id: 2, text: "Later.", next: 99))"});
  const std::string out =
      passing_story_test(project, "dialogue.start('a.ron') world.play('Leave')");
  CAPTURE(out);
  CHECK(contains(out, "reach 5 of 6 nodes and 1 of 2 options"));
  CHECK(contains(out, "a.ron:4: node `2`"));
  CHECK(contains(out, "shop.ron:2: option 1 of `0`, \"Pay {gold}\""));
}

TEST_CASE("a game's store reaches its scripts, and a host from before stores has none") {
  const VariablesProject project;
  project.dialogue("a", {R"(Do(id: 0, actions: [Add(key: "gold", by: 5)], next: 99))"});
  cine_build({"."}, "game.cine");
  const std::string bytes = read_text("game.cine");
  const Pack pack(bytes.data(), bytes.size());
  Store store(pack);
  const auto gold_after_a_play = [&](std::size_t host_size) {
    lua_State* state = luaL_newstate();
    const cine_lua_host host{
        .size = static_cast<std::uint32_t>(host_size), .pack = pack.get(), .store = store.get()};
    CHECK(cine_lua_open(state, &host) == CINE_OK);
    CHECK(luaL_dostring(state, "dialogue.start('a') dialogue.skip() return flags.value('gold')") ==
          0);
    const lua_Integer gold = lua_tointeger(state, -1);
    lua_close(state);
    return gold;
  };
  CHECK(gold_after_a_play(offsetof(cine_lua_host, store)) == 0);
  CHECK(gold_after_a_play(sizeof(cine_lua_host)) == 25);
  const std::vector<unsigned char> saved = store.save();
  CHECK(store.set("gold", value_from_number(1)) == CINE_OK);
  CHECK(gold_after_a_play(sizeof(cine_lua_host)) == 6);
  CHECK(store.restore(saved) == CINE_OK);
  CHECK(store.variable("gold").value_or(cine_value{}).number == 25);
}

}  // namespace cine::test
