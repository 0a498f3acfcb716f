#include <random>
#include <set>

#include "tests/cli/play_rows.hpp"
#include "tests/cli/story_project.hpp"
#include "validate/sim/session.hpp"

// `cine play` on variables, functions, picks and assets that play others.

namespace cine::test {
namespace {

Names lines_played(const std::string& path, const cli::PlayOptions& options = {}) {
  return played(path, options, "line", "text");
}

/// Whatever the checks say of the content.
bool reaches_its_end(const std::string& path, cli::PlayOptions options = {}) {
  options.format = "jsonl";
  const Outcome outcome = cine_play(path, options);
  const bool is_stopped = contains(outcome.err, "the play goes round in a circle");
  CHECK(contains(outcome.out, R"("event":"end")") != is_stopped);
  return !is_stopped;
}

}  // namespace

TEST_CASE("play sets a variable of any type, and refuses a value of another") {
  const VariablesProject project;
  const std::string path = project.saying("a", "{met} {gold} {pace} {mood} {hero} {bell}");
  CHECK(lines_played(path) == Names{"false 20 1.5 calm Stranger 0"});
  CHECK(lines_played(path, {.flags = {"met", "gold=70", "pace=0.1", "mood=wary", "hero=a=b",
                                      "bell=true"}}) == Names{"true 50 0.1 wary a=b 1"});
  const std::vector<std::pair<std::string, std::string>> wrong{
      {"met=2", "`true` or `false`"},
      {"gold=1.5", "a whole number"},
      {"gold=true", "a whole number"},
      {"gold=3000000000", "32 bits"},
      {"pace=nan", "a number"},
      {"mood=cross", "`calm` or `wary`"},
      {"hero", "a text"},
      {"bell=loud", "or a whole number"},
      {"heor=Wren", "did you mean `hero`?"}};
  for (const auto& [setting, advice] : wrong) {
    const Outcome outcome = cine_play(path, {.flags = {setting}});
    CAPTURE(setting, outcome.err);
    CHECK((outcome.status == Status::WrongCall && outcome.out.empty()));
    CHECK(contains(outcome.err, advice));
  }
}

TEST_CASE("the trace shows what is set, with tags, spans and closed options") {
  const VariablesProject project;
  const std::string path = project.dialogue(
      "a", {R"(Do(id: 0, actions: [Set(key: "pace", to: "0.3"), Set(key: "hero", to: "'Wren'")],
               next: 1))",
            R"(Line(id: 1, text: "[w key=2]Hi[/w]", tags: ["soft"], next: 2))",
            R"(Choice(id: 2, options: [(text: "Buy", next: 99, if: "gold > 30"), ("Go", 99)]))"});
  CHECK(played(path, {}, "set", "value") == Names{"0.3", "Wren"});
  const std::string text = cine_play(path).out;
  CAPTURE(text);
  CHECK(contains(text, "set      key=pace value=0.3"));
  CHECK(contains(text, "tags=[soft] spans=[{name=w start=0 length=2 properties={key=2}}]"));
  CHECK(contains(text, "options=[{option=1 text=Go}] closed=[{option=0 text=Buy}]"));
}

TEST_CASE("a function's values are used in turn, and the last one stays") {
  const VariablesProject project;
  const std::string path = project.saying("a", "{luck()} {luck()} {luck()} {has_item('x')}");
  CHECK(lines_played(path) == Names{"0 0 0 false"});
  CHECK(lines_played(path, {.functions = {"luck=4", "has_item", "luck=-2"}}) ==
        Names{"4 -2 -2 true"});
  CHECK(cine_play(path, {.functions = {"luck=1", "luck=much"}}).status == Status::WrongCall);
  CHECK(contains(cine_play(path, {.functions = {"luk=1"}}).err, "did you mean `luck`?"));
}

TEST_CASE("play heads for the end that the functions' results leave open") {
  const VariablesProject project;
  const std::string path = project.dialogue(
      "a", {R"(Choice(id: 0, options: [("Rope", 1), ("Stairs", 2)]))",
            R"x(Branch(id: 1, if: "has_item('rope')", then: 99, else: 0))x",
            R"(Line(id: 2, text: "Up.", next: 3))", R"(Line(id: 3, text: "Up.", next: 4))",
            R"(Line(id: 4, text: "Up.", next: 99))"});
  CHECK(played(path, {}, "chosen", "text") == Names{"Stairs"});
  CHECK(played(path, {.functions = {"has_item=true"}}, "chosen", "text") == Names{"Rope"});
  // The script leads the play off its plan.
  const std::string script = project.write("a.lua", "function has_item() return false end");
  CHECK(played(path, {.functions = {"has_item=true"}, .script = script}, "chosen", "text") ==
        Names{"Rope", "Stairs"});
}

TEST_CASE("play answers an await with a variable's value, as asked or by itself") {
  const VariablesProject project;
  const std::string path = project.dialogue(
      "a",
      {R"(Do(id: 0, actions: [Await(name: "ask", limit: 1, sets: ["hero", "paid"])], next: 1))",
       R"(Branch(id: 1, if: "hero == 'Wren' and paid > 40", then: 99, else: 2))",
       R"(Line(id: 2, text: "No.", next: 0))"});
  CHECK(played(path, {}, "answer", "value") == Names{"Wren", "41"});
  CHECK(played(path, {.answers = {"hero=Osk", "hero=Wren", "paid=90"}}, "answer", "value") ==
        Names{"Osk", "90", "Wren"});
  CHECK(cine_play(path, {.answers = {"paid=all"}}).status == Status::WrongCall);
}

TEST_CASE("a loop is called endless only if it is", "[exhaustive]") {
  const VariablesProject project;
  std::mt19937 random(5);
  std::set<bool> verdicts;
  for (int round = 0; round < 24; ++round) {
    const auto below = [&](unsigned count) { return static_cast<int>(random() % count); };
    const int modulus = 2 + below(200);
    const int factor = 1 + below(3);
    const int step = 1 + below(9);
    const int goal = below(static_cast<unsigned>(modulus));
    bool ends = false;
    for (int lap = 0, n = 0; lap < modulus; ++lap) {
      n = (n * factor + step) % modulus;
      ends = ends || n == goal;
    }
    const std::string count =
        fmt::format(R"(Set(key: "n", to: "(n * {} + {}) % {}"))", factor, step, modulus);
    project.dialogue("count", {fmt::format("Do(id: 0, actions: [{}], next: 99)", count)});
    const std::string action = round % 2 == 0 ? count : R"(Play(asset: "count"))";
    const std::string path = project.dialogue(
        "a", {fmt::format("Do(id: 0, actions: [{}], next: 1)", action),
              fmt::format(R"(Branch(id: 1, if: "n == {}", then: 99, else: 2))", goal),
              R"(Line(id: 2, text: "A", next: 0))"});
    CAPTURE(count, goal, round);
    CHECK(reaches_its_end(path) == ends);
    verdicts.insert(ends);
  }
  CHECK(verdicts.size() == 2);
}

TEST_CASE("a loop that only dice, a pick or a function can end is played to its end") {
  const VariablesProject project;
  const auto loop = [&](const std::string& node) {
    return project.dialogue("a", {R"(Line(id: 0, text: "A", next: 1))", node});
  };
  CHECK(reaches_its_end(loop(R"(Branch(id: 1, if: "dice(300) == 1", then: 99, else: 0))")));
  CHECK(lines_played(
            loop("Pick(id: 1, how: Sequence, of: [" + repeated("(next: 0), ", 9) + "(next: 99)])"))
            .size() == 10);
  const std::string lucky = loop(R"(Branch(id: 1, if: "luck() > 0", then: 99, else: 0))");
  Names results(150, "luck=0");
  CHECK_FALSE(reaches_its_end(lucky, {.functions = results}));
  results.emplace_back("luck=1");
  CHECK(lines_played(lucky, {.functions = results}).size() == 151);
  const std::string script = project.write(
      "a.lua", "local calls = 0 function luck() calls = calls + 1 return calls // 150 end");
  CHECK(lines_played(lucky, {.script = script}).size() == 150);
}

TEST_CASE("a callee has its own cast, clock and choices, and no end") {
  const VariablesProject project;
  project.write("walk.yaml", sheet_with({"at: 1, do: walk, who: bo, to: well, gear: null",
                                         "at: 1, do: wait, who: bo"}));
  project.write("yard.yaml",
                scene_with("type: actor\n  id: stroll\n  actor_id: ada",
                           {"tick: 0, position: [0, 0, 0]", "tick: 100, position: [10, 0, 0]"}));
  project.dialogue("shop", {R"(Choice(id: 0, options: [("Look", 1), ("Leave", 99)]))",
                            R"(Line(id: 1, text: "Rope.", next: 0))"});
  const std::string path = project.dialogue(
      "a", {R"(Line(id: 0, text: "0123456789", next: 1))",
            R"(Do(id: 1, actions: [Play(asset: "yard"), Play(asset: "walk"), Play(asset: "shop")],
               next: 99))"});
  CHECK(played(path, {}, "call", "time") == Names{"1", "6", "21"});
  CHECK(played(path, {}, "end", "time") == Names{"21"});
  CHECK(played(path, {.choices = {0}}, "chosen", "text") == Names{"Look", "Leave"});
  const std::string frames = cine_play(path, {.fps = 2, .frames = true}).out;
  CAPTURE(frames);
  CHECK(contains(frames, "3.500  frame    fade=0 bars=0 actors={ada={position=[5, 0, 0]"));
  CHECK(contains(frames, "bo={position=[1.5, 0, 2]"));

  REQUIRE(cine_build({"."}, "game.cine").status == Status::Success);
  CHECK(cine_play("game.cine").out == cine_play(path).out);
}

TEST_CASE("one state file carries variables, flags, marks and dice through several dialogues") {
  const VariablesProject project;
  const std::string first = project.dialogue(
      "first",
      {R"(Choice(id: 0, options: [(text: "Gift", next: 1, once: Game), ("Bye", 99)]))",
       R"(Do(id: 1, actions: [Add(key: "gold", by: 5), Add(key: "bell", by: 2)], next: 99))"});
  const std::string second = project.saying("second", "{hero} {gold} {bell} {pace}");
  const std::string dice = project.saying("dice", "{dice(1000)}");
  const auto with_state = [](cli::PlayOptions options) {
    options.state = "save.json";
    return options;
  };
  played(first, with_state({.choices = {0}, .flags = {"hero=Wren", "pace=0.1"}}), "end", "time");
  CHECK(lines_played(second, with_state({})) == Names{"Wren 25 2 0.1"});
  CHECK(cine_play(first, with_state({.choices = {0}})).status == Status::WrongCall);
  CHECK(lines_played(second, with_state({.flags = {"gold=1"}})) == Names{"Wren 1 2 0.1"});

  const std::string one = lines_played(dice, with_state({.seed = UINT64_MAX})).at(0);
  const std::string two = lines_played(dice, with_state({})).at(0);
  CHECK(lines_played(project.saying("both", "{dice(1000)} {dice(1000)}"), {.seed = UINT64_MAX}) ==
        Names{one + " " + two});
  CHECK(lines_played(dice, with_state({.seed = UINT64_MAX})) == Names{one});
}

TEST_CASE("a state file keeps unknown names, and starts afresh what no longer fits") {
  const VariablesProject project;
  const std::string path = project.saying("a", "{gold} {mood} {met} {bell} {hero}");
  project.write("save", R"({"variables": {"gold": 51, "mood": "cross", "met": 1, "bell": "loud",
      "hero": "Wren", "other": "kept"}, "marks": {"b#pick": 3}})");
  const Outcome outcome = cine_play(path, {.state = "save"});
  CHECK(contains(outcome.out, "20 calm true 0 Wren"));
  CHECK(std::ranges::count(outcome.err, '\n') == 3);
  CHECK(contains(outcome.err, R"(`mood`, "cross", no longer fits)"));
  const ParsedText saved("save.json", read_text("save"));
  CHECK(saved.text({"variables", "other"}) == "kept");
  CHECK(saved.text({"variables", "gold"}) == "20");
  CHECK(saved.text({"marks", "b#pick"}) == "3");
}

TEST_CASE("a damaged state file is an error, and is left as it is") {
  const VariablesProject project;
  const std::string path = project.saying("a", "Hi.");
  for (const std::string text :
       {R"({"variables": {"gold": 2)", "[]", R"({"cues": []})", R"({"variables": 3})",
        R"({"variables": {"gold": null}})", R"({"variables": {"n": 1, "n": 2}})",
        R"({"random": "-1"})", "\xFF{}"}) {
    const Outcome outcome = cine_play(path, {.state = project.write("save", text)});
    CAPTURE(text, outcome.err);
    CHECK((outcome.status == Status::FaultyContent && outcome.out.empty()));
    CHECK(contains(outcome.err, "save:1:"));
    CHECK(read_text("save") == text);
  }
}

TEST_CASE("the state is written when a play gets stuck, and not after a wrong call") {
  const VariablesProject project;
  const std::string path =
      project.dialogue("a", {R"(Do(id: 0, actions: [Set(key: "gold", to: "7")], next: 1))",
                             R"(Choice(id: 1, options: [("Again", 1)]))"});
  project.write("save", "{}");
  CHECK(cine_play(path, {.choices = {4}, .state = "save"}).status == Status::WrongCall);
  CHECK(read_text("save") == "{}");
  CHECK(cine_play(path, {.state = "save"}).status == Status::FaultyContent);
  CHECK(ParsedText("save.json", read_text("save")).text({"variables", "gold"}) == "7");
}

TEST_CASE("a simulation's store grows under a play that is under way") {
  const BakedPack baked =
      open_text("a.ron", dialogue_with({R"(Line(id: 0, text: "A", next: 1))",
                                        "Pick(id: 1, how: Cycle, of: [(next: 99), (next: 99)])"}));
  sim::WorldState world_state({.seed = 9});
  sim::Session session(baked.assets().front(), world_state);
  session.player().start();
  const cine_store* small = world_state.variables.store();
  Names names;
  for (int index = 0; index < 200; ++index) names.push_back(fmt::format("v{}", index));
  ir::Declarations declared;
  for (const std::string& name : names) declared.variables[name] = {.name = name, .start = 1};
  world_state.variables.declare(declared);
  REQUIRE(world_state.variables.store() != small);
  session.player().skip();
  while (session.player().next()) continue;
  const sim::SavedStory saved = world_state.variables.save();
  CHECK((saved.variables.size() == 200 && saved.marks.size() == 1 && saved.random == 9U));
  CHECK(world_state.variables.flag("v0") == 1);
}

TEST_CASE("a preview holds the assets that its own play, in one pack with them") {
  const VariablesProject project;
  project.write("shop.ron", dialogue_with({R"(Line(id: 0, speaker: 0, text: "{hero}!", next: 99))"},
                                          R"(speakers: [Speaker(name: "Smith")])"));
  const std::string call =
      dialogue_with({R"(Do(id: 0, actions: [Play(asset: "shop")], next: 99))"});
  const Outcome outcome =
      run_command({project.write("a.ron", call), project.write("b.ron", call)},
                  [](const cli::Context& context) { return run_preview(context, {"a.html"}); });
  REQUIRE(outcome.status == Status::Success);
  const std::string page = read_text("a.html");
  CHECK(contains(page, R"("text":"{hero}!")"));
  CHECK(contains(page, R"({"assets":[["a",)"));
  CHECK_FALSE(contains(page, R"({"assets":[["b",)"));
}

}  // namespace cine::test
