#include "tests/language/story_project.hpp"

// Picks, once-only options and tags, in each syntax.

namespace cine::test {

TEST_CASE("a pick goes through its open ways in the order that it is asked for") {
  const StoryProject project;
  const auto said = [&](const std::string& how) {
    std::string all;
    const Transcript transcript = project.play_nodes(
        {"Pick(id: 0, how: " + how + R"(, of: [1, (next: 2, if: "met"), (next: 3), 4]))",
         line_node(1, "a", 5), line_node(2, "b", 5), line_node(3, "c", 5), line_node(4, "d", 5),
         R"(Do(id: 5, actions: [Add(key: "debt", by: 1)], next: 6))",
         R"(Branch(id: 6, if: "debt < 4", then: 0, else: 99))"});
    for (const std::string& text : transcript.texts()) all += text;
    return all;
  };
  CHECK(said("First") == "aaaaaaa");
  CHECK(said("Sequence") == "acddddd");
  CHECK(said("Cycle") == "acdacda");
  const std::string random = said("Random");
  CHECK(random.size() == 7);
  CHECK(std::ranges::adjacent_find(random) == random.end());
  CHECK_FALSE(contains(random, "b"));
}

TEST_CASE("a pick with no open way takes its else") {
  const StoryProject project;
  CHECK(project
            .play_nodes({R"(Pick(id: 0, how: Cycle, of: [(next: 99, if: "met")], else: 1))",
                         line_node(1, "None.", 99)})
            .texts() == Names{"None."});
}

TEST_CASE("an option that is once in a game stays closed when its dialogue is played again") {
  const StoryProject project;
  project.write("hub.ron", dialogue_with({R"(Choice(id: 0, options: [
      (text: "Game", next: 0, once: Game), (text: "Talk", next: 0, once: true), ("Bye", 99)]))"}));
  const Transcript transcript = project.play_nodes(
      {R"(Do(id: 0, actions: [Play(asset: "hub"), Play(asset: "hub")], next: 99))"});
  CHECK(transcript.options ==
        Names{"Game", "Talk", "Bye", "Talk", "Bye", "Bye", "Talk", "Bye", "Bye"});
}

TEST_CASE("a faulty pick, once or list of tags has one error") {
  const StoryProject project;
  check_faults(
      [&](const std::string& node) { return project.check_nodes({node}); },
      {{"Pick(id: 0, how: Cylce, of: [99])", "bad-value Cylce", "`cycle`?"},
       {"Pick(id: 0, how: Cycle, of: [])", "bad-value []"},
       {"Pick(id: 0, how: Cycle, of: [99, 98])", "unknown-target 98"},
       {R"(Choice(id: 0, options: [(text: "a", next: 99, once: Gmae)]))", "bad-value Gmae"},
       {line_node(0, "a", 99, "tags: [[]]"), "bad-value []"}});
}

TEST_CASE("the story language bakes to the same bytes from YAML, JSON and RON") {
  const StoryProject project;
  project.write("view.yaml", still_scene("view", 20));
  const auto bytes = [&](const std::string& name, std::string_view text) {
    const Outcome outcome = cine_build({project.write(name, text)}, "out.cine");
    INFO(outcome.out << outcome.err);
    REQUIRE(outcome.status == Status::Success);
    return read_text("out.cine");
  };
  const std::string ron = bytes("a.ron", R"(Dialogue(id: "talk", start: "pick",
    speakers: [Speaker(id: "me", name: "[i]{hero}[/i]")], nodes: [
    Pick(id: "pick", how: Random, of: ["say", (next: "ask", if: "gold > debt")], else: "end"),
    Line(id: "say", speaker: "me", tags: ["soft", "7"], next: "ask",
         text: r#"[plural value={gold} one="% oar" other="% oars"/][pause=200/] [b]now[/b]"#),
    Choice(id: "ask", options: [
      (text: "Pay", next: "pay", once: Game, if: "mood == 'calm'", tags: ["gold"]), ("Go", "end")]),
    Do(id: "pay", next: "end", actions: [Set(key: "gold", to: 5), Set(key: "met", to: true),
                                         Set(key: "pace", to: 0.5), Play(asset: "view")]),
    End(id: "end")]))");
  CHECK((ron == bytes("b.json", R"({"nodes": [
    {"Pick": {"else": "end", "of": [{"next": "say"}, {"if": "gold>debt", "next": "ask"}],
              "how": "random", "id": "pick"}},
    {"Line": {"text": "[plural value={gold} one=\"% oar\" other=\"% oars\"/][pause=200/] [b]now[/]",
              "next": "ask", "tags": ["soft", 7], "speaker": "me", "id": "say"}},
    {"Choice": {"id": "ask", "options": [
      {"tags": ["gold"], "if": "mood == \"calm\"", "once": "Game", "next": "pay", "text": "Pay"},
      ["Go", "end"]]}},
    {"Do": {"id": "pay", "next": "end", "actions": [{"Set": {"to": "5", "key": "gold"}},
      {"Set": {"key": "met", "to": true}}, {"Set": {"key": "pace", "to": 0.5}},
      {"Play": {"asset": "view"}}]}},
    {"End": {"id": "end"}}],
    "speakers": [{"name": "[i]{hero}[/i]", "id": "me"}], "start": "pick", "id": "talk"})")));
  CHECK((ron == bytes("c.yaml", R"(id: talk
speakers: [{id: me, name: "[i]{hero}[/i]"}]
start: pick
nodes:
- Pick: {id: pick, how: random, of: [say, {next: ask, if: (gold > debt)}], else: end}
- Line:
    id: say
    speaker: me
    tags: [soft, 7]
    text: >-
      [plural value={gold} one="% oar"
      other="% oars"/][pause=200/]
      [b]now[/b]
    next: ask
- Choice:
    id: ask
    options: [{text: Pay, next: pay, once: game, if: mood == 'calm', tags: [gold]}, [Go, end]]
- Do:
    id: pay
    actions:
    - Set: {key: gold, to: 5}
    - Set: {key: met, to: true}
    - Set: {key: pace, to: 0.50}
    - Play: {asset: view}
    next: end
- End: {id: end}
)")));
}

TEST_CASE("a line's tags reach the game") {
  const StoryProject project;
  CHECK(project.play_nodes({line_node(0, "Hush.", 99, R"(tags: ["whisper", "sad"])")})
            .lines.at(0)
            .tags == Names{"whisper", "sad"});
}

}  // namespace cine::test
