#include "compiler/base/paths.hpp"
#include "tests/cli/commands.hpp"
#include "tests/lsp/editor.hpp"

namespace cine::test {
namespace {

/// Gives each location as its file's name and its line from 1.
Names places_for(std::string_view method, const std::string& path, std::string_view word) {
  Editor editor;
  editor.open_at(path, word);
  Names places;
  for (const Param& location : editor.ask(method).items()) {
    places.push_back(fmt::format("{}:{}", paths::file_name(location["uri"].text()),
                                 location["range"]["start"]["line"].number() + 1));
  }
  return places;
}

std::string hover_at(const std::string& path, std::string_view word) {
  Editor editor;
  editor.open_at(path, word);
  return std::string(editor.ask("hover")["contents"]["value"].text());
}

}  // namespace

TEST_CASE("a name leads to its definition, in whichever file") {
  const Sandbox box;
  copy_sample_game();
  const auto definition = [](const std::string& path, std::string_view word) {
    return places_for("definition", path, word);
  };
  CHECK(definition("cutscenes/boarding.json", "osk\", \"to") == Names{"boarding.json:5"});
  CHECK(definition("cutscenes/boarding.json", "ramp\", \"over") == Names{"jetty.scene.json:15"});
  CHECK(definition("cutscenes/boarding.json", "lower_ramp") == Names{"cine.yaml:21"});
  CHECK(definition("cutscenes/storm.ron", "wreck\"") == Names{"cine.yaml:10"});
  CHECK(definition("dialogue/crossing.yaml", "warm") == Names{"crossing.yaml:10"});
  CHECK(definition("dialogue/crossing.yaml", "met_osk") == Names{"ferry.ron:24", "cine.yaml:18"});
  CHECK(definition("dialogue/ferry.ron", "horizon") == Names{"harbour.rig.yaml:15"});
  CHECK(definition("dialogue/ferry.ron", "write_journal") == Names{"ferry.lua:8"});
  CHECK(definition("dialogue/ferry.ron", "voices/low") == Names{"low.blip:1"});
  CHECK(definition("scenes/harbour.yaml", "wren}") == Names{"harbour.yaml:10"});
  box.write("a.ron",
            "Dialogue(speakers: [(name: \"A\"),\n(name: \"B\")],\nnodes: [Line(speaker: 1");
  CHECK(definition("a.ron", "1") == Names{"a.ron:2"});
}

TEST_CASE("references are the mentions of the same thing, and not of the same word") {
  const Sandbox box;
  copy_sample_game();
  box.write("cutscenes/other.yaml", "marks: {deck: null}\ncast: {}\ncues: [{do: walk, to: deck}]");
  CHECK(places_for("references", "jetty.scene.json", "deck") ==
        Names{"boarding.json:16", "boarding.json:19"});
  CHECK(places_for("references", "cine.yaml", "thunder") ==
        Names{"storm.ron:10", "crossing.yaml:25", "tavern.yarn:17"});
  CHECK(places_for("references", "dialogue/crossing.yaml", "reply") ==
        Names{"crossing.yaml:13", "crossing.yaml:18"});
  Editor editor;
  editor.open_at("dialogue/crossing.yaml", "reply");
  CHECK(editor.ask("references", R"("context": {"includeDeclaration": true})").items().size() == 3);
}

TEST_CASE("a mark in a stage's `actorsFile` leads to the cues that use it") {
  const Sandbox box;
  copy_sample_game();
  box.write("more.json", R"([{"is": "mark", "name": "wreck", "at": [0, 0]}])");
  box.write("jetty.scene.json", replaced(read_text("jetty.scene.json"), R"("actors")",
                                         R"("actorsFile": "more.json", "actors")"));
  Editor editor;
  editor.open("cutscenes/boarding.json",
              replaced(read_text("cutscenes/boarding.json"), R"("ramp")", R"("wreck")"));
  editor.open_at("more.json", "wreck");
  const Param references = editor.ask("references");
  CHECK(texts_of(references, "uri") == Names{uri_of("cutscenes/boarding.json")});
}

TEST_CASE("hover reads a variant as the decoder does") {
  const Sandbox box;
  box.write("a.ron",
            R"(Rig(cameras: [(name: "a", body: ThirdPerson(Orbit(target: "w", distance: 4)))]))");
  CHECK(contains(hover_at("a.ron", "distance"), "distance"));
}

TEST_CASE("hover gives a field's meaning and a cue's time") {
  const Sandbox box;
  copy_sample_game();
  // The ramp holds the clock for up to 3 seconds before this walk.
  CHECK(hover_at("cutscenes/boarding.json", "gear") ==
        "`gear`: text or null; required without `cue_defaults`\n\n"
        "The clip that sets the speed, or null for the sheet's `pace`.\n\n"
        "At 1 s on the cue clock. Fires 1 s to 4 s into the cutscene.");
  CHECK(contains(hover_at("scenes/harbour.yaml", "tick: 70"), "Tick 70 is 3.5 s"));
  // 18 characters at 26 a second.
  CHECK(contains(hover_at("dialogue/ferry.ron", "Pause"), "Fires 0.692 s into the node."));
  CHECK(contains(hover_at("cameras/harbour.rig.yaml", "priority"), "by default `50`"));
  CHECK(contains(hover_at("cine.yaml", "budgets"), "the most seconds"));
}

TEST_CASE("the outline nests keys in tracks, or is flat for an editor that cannot nest") {
  const Sandbox box;
  const std::string scene = "id: a\ntracks:\n- {type: effect, id: rain, keyframes: [{tick: 4}";
  Editor flat;
  flat.open("a.yaml", scene);
  CHECK(texts_of(flat.ask("documentSymbol"), "name") == Names{"id", "tracks", "rain", "tick 4"});
  Editor nesting(
      R"({"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}})");
  nesting.open("a.yaml", scene);
  const Param track = nesting.ask("documentSymbol").items().back()["children"].items().front();
  CHECK(track["detail"].text() == "effect");
  CHECK(texts_of(track["children"], "name") == Names{"tick 4"});
}

}  // namespace cine::test
