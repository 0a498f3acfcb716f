#include <random>

#include "tests/lsp/editor.hpp"

namespace cine::test {
namespace {

/// What would be inserted at the `|`.
Names insertions(const std::string& path, const std::string& text) {
  Editor editor;
  editor.open(path, text);
  Names all;
  for (const Param& item : editor.ask("completion")["items"].items())
    all.emplace_back(item["textEdit"]["newText"].text());
  return all;
}

bool offers(const std::string& path, const std::string& text, std::string_view insertion) {
  return std::ranges::count(insertions(path, text), insertion) == 1;
}

}  // namespace

TEST_CASE("half-typed JSON is completed") {
  const Sandbox box;
  copy_sample_game();
  const auto after = [](const std::string& cue) {
    return insertions("cutscenes/boarding.json", R"({"cast": {"osk": {}}, "cues": [)" + cue);
  };
  CHECK(after("{|") == Names{"\"at\": ", "\"do\": "});
  CHECK(after(R"({"at": 1, "do": "walk", "who": "osk", "|"}]})") == Names{"to", "gear", "limit"});
  CHECK(after(R"({"to": "|", "do": "walk")") == Names{"deck", "osk", "ramp", "wreck"});
  CHECK(after(R"({"who": "o|, "do": "wait"})") == Names{"line\"", "osk\""});
  CHECK(after("{\"do\": \"bars\", \"on\": |\n{\"at\": 1}]}") == Names{"true", "false"});
  CHECK(after(R"({"do": "wait", "on": |)") == Names{"\"lower_ramp\""});
  CHECK(after(R"({"do": "|")").front() == "lower_ramp");
  CHECK(after("{ // |").empty());
  CHECK(offers("a.json", R"({"world": {"cutscene": {|)", "\"settle\": "));
}

TEST_CASE("half-typed YAML is completed") {
  const Sandbox box;
  copy_sample_game();
  const auto after = [](const std::string& node) {
    return insertions("dialogue/a.yaml",
                      "speakers:\n- name: 'Dr: X'\nnodes:\n- End: {id: a}\n" + node);
  };
  CHECK(after("- Li|\n- End: {id: b}").front() == "Line: ");
  CHECK(after("- Branch:\n    th|\n    id: b\n    if: x") == Names{"then: ", "else: "});
  CHECK(after("- Line:\n    next: |\n- End: {id: b}") == Names{"a", "b"});
  CHECK(after("- Line: {speaker: |") == Names{"\"Dr: X\""});
  CHECK(after("- Line: {audio: voices/|}") == Names{"voices/clear.blip", "voices/low.blip"});
  CHECK(after("- Do: {actions: [Camera: {op: {Release: {vcam: |") ==
        Names{"horizon", "net_loft", "shoulder"});
  CHECK(std::ranges::count(after("- Branch: {if: a and not go|}"), "goodwill") == 1);
  CHECK(offers("scenes/a.yaml", "duration: 3\n|", "tracks: "));
  CHECK(offers("a.rig.yaml", "cameras:\n- body:\n    |", "dolly: "));
  CHECK(offers("cine.yaml", "lua_rules: [rules]\nrules:\n  |", "named-nodes: "));
  CHECK(offers("cine.yaml", "rules:\n  reading-speed:\n    |", "per_second: "));
  CHECK(insertions("cine.yaml", "rules: {brief-line: |") == Names{"off", "warning", "error"});
}

TEST_CASE("half-typed RON is completed") {
  const Sandbox box;
  const std::string start = "Dialogue(nodes: [End(id: 1), End(id: \"a\"),\n";
  CHECK(insertions("a.ron", start + "|") == Names{"Line", "Choice", "Branch", "Pick", "Do", "End"});
  CHECK(insertions("a.ron", start + "End(|") == Names{"id: ", "timeline: "});
  CHECK(insertions("a.ron", start + "Choice(options: [(\"x\", |") == Names{"1", "\"a\""});
  CHECK(offers("a.ron", "Track(ease: |)", "ease_in"));
}

TEST_CASE("a completion replaces the whole word at the caret") {
  const Sandbox box;
  Editor editor;
  editor.open("a.json", R"({"points": [], "secs": 1, "ease": "li|n"})");
  CHECK(range_text(editor.ask("completion")["items"].items().front()["textEdit"]["range"]) ==
        "0:35-0:38");
}

TEST_CASE("every request is answered anywhere in a truncated sample", "[exhaustive]") {
  const Sandbox box;
  copy_sample_game();
  std::mt19937 random(1);
  Editor editor;
  for (const std::string path :
       {"cine.yaml", "jetty.scene.json", "cutscenes/boarding.json", "cutscenes/storm.ron",
        "dialogue/crossing.yaml", "dialogue/ferry.ron", "scenes/harbour.yaml",
        "cameras/harbour.rig.yaml", "cameras/to_the_cloud.ron"}) {
    const std::string whole = read_text(path);
    std::size_t offered = 0;
    for (unsigned round = 0; round < rounds(60); ++round) {
      std::string text = whole.substr(0, random() % whole.size());
      if (round % 3 == 0) text += whole.substr(random() % whole.size());
      const std::size_t caret = round % 2 == 0 ? text.size() : random() % (text.size() + 1);
      text.insert(caret, "|");
      CAPTURE(path, text);
      editor.open(path, text);
      const auto line = static_cast<double>(std::ranges::count(text.substr(0, caret), '\n'));
      for (const Param& item : editor.ask("completion")["items"].items()) {
        const Param range = item["textEdit"]["range"];
        REQUIRE((range["start"]["line"].number() == line && range["end"]["line"].number() == line));
        ++offered;
      }
      if (const Param hover = editor.ask("hover"))
        REQUIRE(hover["range"]["start"]["line"].number() <= line);
      for (const char* method : {"definition", "references", "documentSymbol"}) editor.ask(method);
    }
    CHECK(offered > 0);
    editor.close(path);
  }
}

}  // namespace cine::test
