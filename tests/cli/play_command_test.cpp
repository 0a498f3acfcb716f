#include "tests/cli/play_rows.hpp"
#include "validate/sim/session.hpp"

namespace cine::test {
namespace {

std::string crossroads() {
  return dialogue_with(
      {R"(Choice(id: 0, options: [("Far", 1), (text: "Secret", next: 99, if: "coins > 2"),
          ("Near", 2)]))",
       R"(Line(id: 1, text: "Long road.", next: 0))", R"(Line(id: 2, text: "Gate.", next: 99))"},
      R"(speakers: [], entries: {"gate": 2})");
}

}  // namespace

TEST_CASE("play takes the choices that are given, and then the nearest way out") {
  const Sandbox box;
  const std::string path = box.write("a.ron", crossroads());
  CHECK(played(path, {}, "chosen", "text") == Names{"Near"});
  CHECK(played(path, {.choices = {0, 0}}, "chosen", "text") == Names{"Far", "Far", "Near"});
  CHECK(played(path, {.flags = {"coins=3"}}, "chosen", "text") == Names{"Secret"});
  CHECK(played(path, {.entry = "gate"}, "line", "text") == Names{"Gate."});
}

TEST_CASE("play refuses options that do not fit, and warns of those that do nothing") {
  const Sandbox box;
  const std::string path = box.write("a.ron", crossroads());
  const std::vector<cli::PlayOptions> wrong{
      {.choices = {3}}, {.choices = {1}},  {.flags = {"coins=many"}}, {.entry = "door"},
      {.fps = 0},       {.skip_at = -1.0}, {.asset = "other"}};
  for (const cli::PlayOptions& options : wrong)
    CHECK(cine_play(path, options).status == Status::WrongCall);
  CHECK(contains(cine_play(path, {.flags = {"cions=3"}}).err, "did you mean `coins`?"));
  CHECK(contains(cine_play(path, {.choices = {2, 0}}).err, "left over"));
}

TEST_CASE("play answers an await as asked, or by itself where that is the only way out") {
  const Sandbox box;
  const std::string path = box.write(
      "a.ron", dialogue_with(
                   {R"(Do(id: 0, actions: [Await(name: "pay", limit: 2, sets: ["sum"])], next: 1))",
                    R"(Branch(id: 1, if: "sum >= 5", then: 99, else: 2))",
                    R"(Line(id: 2, text: "More.", next: 0))"}));
  CHECK(played(path, {}, "end", "time") == Names{"2"});
  CHECK(played(path, {.answers = {"sum=4", "sum=5"}}, "end", "time") == Names{"4.5"});
  CHECK(played(path, {.answers = {"sum=4", "sum=5"}}, "answer", "value") == Names{"4", "5"});
  CHECK(contains(cine_play(path, {.answers = {"summ=5"}}).err, "did you mean `sum`?"));
}

TEST_CASE("play finds an answer that a counter has to be worked back from") {
  const Sandbox box;
  const std::string path = box.write(
      "a.ron", dialogue_with(
                   {R"(Do(id: 0, actions: [Await(name: "pay", limit: 2, sets: ["sum"])], next: 1))",
                    R"(Do(id: 1, actions: [Add(key: "sum", by: -10)], next: 2))",
                    R"(Branch(id: 2, if: "sum >= 0", then: 99, else: 3))",
                    R"(Line(id: 3, text: "More.", next: 0))"}));
  CHECK(played(path, {}, "end", "time") == Names{"2"});
}

TEST_CASE("a counter that runs on past its conditions makes no new situations") {
  const BakedPack baked = open_text(
      "a.ron",
      dialogue_with({R"(Do(id: 0, actions: [Add(key: "up", by: 1), Add(key: "unread", by: 1),
                                 Add(key: "both", by: 1), Add(key: "both", by: -2)], next: 1))",
                     R"(Branch(id: 1, if: "up > 3 or both == 0", then: 99, else: 99))"}));
  const cine_asset* asset = baked.assets().front();
  const auto situation = [&](const std::string& flag) {
    sim::WorldState world_state({.flags = {flag}});
    sim::Session session(asset, world_state);
    session.player().start();
    return sim::story_state_hash(session.player(), sim::tested_ranges(asset));
  };
  CHECK(situation("up=4") == situation("up=50"));
  CHECK(situation("up=3") != situation("up=4"));
  CHECK(situation("up=-8") != situation("up=-9"));
  CHECK(situation("unread=0") == situation("unread=7"));
  CHECK(situation("both=8") != situation("both=9"));
}

TEST_CASE("walks arrive at their pace, at once or never") {
  const Sandbox box;
  const std::string path = box.write(
      "a.yaml",
      sheet_with({"at: 1, do: walk, who: ada, to: well, gear: null", "at: 1, do: wait, who: ada"}));
  CHECK(played(path, {}, "end", "time") == Names{"15"});
  CHECK(played(path, {.walks = sim::Walks::Instant}, "end", "time") == Names{"10"});
  CHECK(played(path, {.walks = sim::Walks::Never}, "end", "time") == Names{"18"});
}

TEST_CASE("frames run from 0 to the end inclusive, and their rate moves no event") {
  const Sandbox box;
  const std::string path = box.write("a.yaml", sheet_with({"at: 1.3, do: music, name: calm"}));
  CHECK(played(path, {.fps = 0.4, .frames = true}, "frame", "time") ==
        Names{"0", "2.5", "5", "7.5", "10"});
  CHECK(cine_play(path, {.format = "jsonl", .fps = 7}).out ==
        cine_play(path, {.format = "jsonl", .fps = 240}).out);
}

TEST_CASE("a skip keeps the times of events, and leaves out sounds") {
  const Sandbox box;
  const std::string path =
      box.write("a.yaml", sheet_with({"at: 1, do: sound, cue: early", "at: 4, do: sound, cue: late",
                                      "at: 5, do: music, name: calm"}));
  CHECK(played(path, {.skip_at = 2.0}, "sound", "cue") == Names{"early"});
  CHECK(played(path, {.skip_at = 2.0}, "music", "time") == Names{"5"});
}

TEST_CASE("a pack of several assets needs to be told which to play") {
  const Sandbox box;
  box.write("a.ron", valid_source());
  box.write("b.ron", crossroads());
  cine_build({"."}, "game.cine");
  CHECK(cine_play("game.cine").status == Status::WrongCall);
  CHECK(played("game.cine", {.asset = "a"}, "line", "text") == Names{"Hello."});
}

TEST_CASE("a story with no way out is played until that shows, and a faulty one not at all") {
  const Sandbox box;
  const Outcome circling =
      cine_play(box.write("a.ron", dialogue_with({R"(Line(id: 0, text: "Hum.", next: 0))"})));
  CHECK(circling.status == Status::FaultyContent);
  CHECK(contains(circling.out, "Hum."));
  CHECK(contains(circling.err, "never ends"));
  const Outcome faulty = cine_play(box.write("b.ron", faulty_source()));
  CHECK(faulty.status == Status::FaultyContent);
  CHECK(faulty.out.empty());
}

TEST_CASE("choices that are given do not stop play from answering the awaits before them") {
  const Sandbox box;
  const std::string path =
      box.write("a.ron", dialogue_with({R"(Branch(id: 0, if: "paid", then: 2, else: 1))",
                                        R"(Line(id: 1, text: "Toll.", next: 0,
               events: [Embedded(at_char: 5, action: Await(name: "toll", limit: 1, sets: ["paid"]))]))",
                                        R"(Choice(id: 2, options: [("Cross", 99), ("Look", 3)]))",
                                        R"(Line(id: 3, text: "Deep.", next: 2))"}));
  CHECK(cine_play(path, {.choices = {0}}).out == cine_play(path).out);
  CHECK(played(path, {.choices = {1}}, "line", "text") == Names{"Toll.", "Deep."});
  CHECK(contains(cine_play(path, {.choices = {7}}).err, "cannot choose option 7"));
}

TEST_CASE("play answers an await for the sake of the option that is given") {
  const Sandbox box;
  const std::string path = box.write(
      "a.ron",
      dialogue_with(
          {R"(Do(id: 0, actions: [Await(name: "toll", limit: 1, sets: ["paid"])], next: 1))",
           R"(Choice(id: 1, options: [("Leave", 99), (text: "Cross", next: 99, if: "paid")]))"}));
  CHECK(played(path, {.choices = {0}}, "answer", "key").empty());
  CHECK(played(path, {.choices = {1}}, "answer", "key") == Names{"paid"});
}

TEST_CASE("a play that never ends is stopped soon, however its counter moves") {
  const Sandbox box;
  const auto lines_before_stop = [&](const std::string& branch) {
    const std::string path = box.write(
        "a.ron",
        dialogue_with(
            {R"(Do(id: 0, actions: [Add(key: "n", by: 3), Add(key: "n", by: -1)], next: 1))",
             branch, R"(Line(id: 2, text: "A", next: 0))", R"(Line(id: 3, text: "B", next: 0))"}));
    const Outcome outcome = cine_play(path);
    CHECK(contains(outcome.err, "never ends"));
    return std::ranges::count(outcome.out, '\n');
  };
  CHECK(lines_before_stop(R"(Branch(id: 1, if: "n > 2", then: 2, else: 3))") < 30);
  CHECK(lines_before_stop(R"(Branch(id: 1, if: "n < 0", then: 99, else: 3))") < 30);
  // The counter steps over its way out, after a thousand laps.
  CHECK(lines_before_stop(R"(Branch(id: 1, if: "n == 2001", then: 99, else: 3))") < 300);
}

TEST_CASE("a long loop that does end is played in full") {
  const Sandbox box;
  const std::string path = box.write(
      "a.ron", dialogue_with(
                   {R"(Do(id: 0, actions: [Add(key: "n", by: 3), Add(key: "n", by: -1)], next: 1))",
                    R"(Branch(id: 1, if: "n == 600", then: 99, else: 2))",
                    R"(Line(id: 2, text: "A", next: 0))"}));
  CHECK(played(path, {}, "line", "text").size() == 299);
}

TEST_CASE("the walks of a crowd end in order of time") {
  constexpr int kCrowd = 23;
  std::string cast;
  Names cues;
  Names ends;
  for (int index = 0; index < kCrowd; ++index) {
    cast += fmt::format("m{0}: {{kind: smith, name: M{0}}}, ", index);
    // The limits are 1 to 23 s, shuffled.
    cues.push_back(fmt::format("at: 0, do: walk, who: m{}, to: well, gear: null, limit: {}", index,
                               1 + index * 7 % kCrowd));
    ends.push_back(std::to_string(index + 1));
  }
  const BakedPack pack = open_text(
      "a.yaml",
      replaced(replaced(sheet_with(cues), "cast: {", "cast: {" + cast), "end: 10", "end: 30"));
  Player player(pack.assets().front());
  player.start();
  player.advance(30 * CINE_SECOND);
  Names seen;
  while (const std::optional<cine_event> event = player.next()) {
    if (event->kind == CINE_EVENT_TASK_ENDED)
      seen.push_back(std::to_string(event->time / CINE_SECOND));
  }
  CHECK(seen == ends);
}

}  // namespace cine::test
