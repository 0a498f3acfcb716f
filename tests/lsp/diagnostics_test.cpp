#include "tests/cli/commands.hpp"
#include "tests/lsp/editor.hpp"

namespace cine::test {

TEST_CASE("the editor is shown what `cine check` finds for a file") {
  const Sandbox box;
  copy_sample_game();
  for (const std::string path :
       {"broken/landing.json", "broken/lighthouse.yaml", "broken/slip.yaml", "broken/toll.ron",
        "cutscenes/boarding.json", "dialogue/ferry.ron"}) {
    CAPTURE(path);
    Editor editor;
    editor.open(path, read_text(path));
    CHECK(editor.rules(path) == rules_of(check({path})));
  }
}

TEST_CASE("a fault that needs another dialogue is shown on saving") {
  const Sandbox box;
  box.write("cine.yaml", "variables: {pass: true}");
  box.write("thief.ron",
            dialogue_with({R"(Do(id: 0, actions: [Set(key: "pass", to: "false")], next: 99))"}));
  const std::string gate =
      dialogue_with({R"(Choice(id: 0, options: [(text: "In", next: 99, if: "pass")]))"});
  Editor editor;
  editor.open(box.write("gate.ron", gate), gate);
  CHECK(editor.rules("gate.ron") == Names{});
  editor.notify("textDocument/didSave", "{}");
  CHECK(editor.rules("gate.ron") == Names{"empty-choice"});
  editor.replace("gate.ron", replaced(gate, R"("pass")", R"("not pass")"));
  CHECK(editor.rules("gate.ron") == Names{"empty-choice"});
}

TEST_CASE("an unsaved stage, rig or project file changes the findings of other files") {
  const auto [changed, name, shown] =
      GENERATE(std::tuple{"jetty.scene.json", "\"ramp\"", "cutscenes/boarding.json"},
               std::tuple{"cine.yaml", "hull_knock", "cutscenes/boarding.json"},
               std::tuple{"cameras/harbour.rig.yaml", "horizon", "dialogue/ferry.ron"});
  const Sandbox box;
  copy_sample_game();
  Editor editor;
  editor.open(shown, read_text(shown));
  editor.open(changed, read_text(changed));
  CHECK(editor.rules(shown) == Names{});
  editor.replace(changed, replaced(read_text(changed), name, "\"other\""));
  CHECK(std::ranges::count(editor.rules(shown), "unknown-target") > 0);
  editor.close(changed);
  CHECK(editor.rules(shown) == Names{});
}

TEST_CASE("changes on the disk are noticed, and findings in closed files are cleared") {
  const Sandbox box;
  box.write("cine.yaml", "sources: [.]\n");
  std::filesystem::last_write_time("cine.yaml", {});
  Editor editor;
  for (int round = 0; round < 3; ++round) editor.open("a.ron", "Track(");
  box.write("cine.yaml", "sourcez: [.]\n");
  editor.notify("workspace/didChangeWatchedFiles", "{}");
  CHECK(editor.rules("cine.yaml") == Names{"misspelt-field"});
  CHECK(editor.rules("a.ron") == Names{"syntax"});
  editor.close("a.ron");
  CHECK(editor.rules("cine.yaml") == Names{});
  CHECK(editor.rules("a.ron") == Names{});
}

TEST_CASE("an open project file shows its own faults and no others") {
  const Sandbox box;
  box.write("a.ron", "Track(");
  Editor editor;
  editor.open("cine.yaml", "sources: [a.ron, gone]\n");
  CHECK(editor.rules("cine.yaml") == Names{"missing-file"});
  CHECK(editor.diagnostics("a.ron").is_absent());
}

TEST_CASE("the language server is silent on files that are not content") {
  const Sandbox box;
  box.write("cine.yaml", "exclude: [draft.ron]\n");
  Editor editor;
  for (const char* path : {"package.json", "ci.yaml", "notes.txt"}) {
    editor.open(path, R"({"name": "x", "id": |)");
    CHECK(editor.diagnostics(path).is_absent());
    for (const char* method : {"completion", "hover", "documentSymbol", "definition", "codeAction"})
      CHECK_FALSE(editor.ask(method));
  }
  editor.open("draft.ron", "Track(");
  CHECK(editor.rules("draft.ron") == Names{});
  editor.open("a.ron", "Track(");
  editor.replace("a.ron", "(");
  CHECK(editor.rules("a.ron") == Names{});
}

TEST_CASE("a run of edits is checked once, before any request is answered") {
  const Sandbox box;
  Editor editor;
  editor.open("a.ron", "Track(");
  const std::size_t before = editor.received();
  editor.change("a.ron", R"json({"text": "Track(secs: 1)"})json", true);
  CHECK(editor.received() == before);
  editor.ask("hover");
  CHECK(editor.rules("a.ron") == Names{"missing-field"});
}

TEST_CASE("a house rule that holds the collector is a diagnostic, and the server lives on") {
  const Sandbox box;
  box.write("cine.yaml", "lua_rules: [house.lua]\n");
  box.write("house.lua",
            fmt::format("rule({{name = 'house', check = function()\n{}\ncollectgarbage() end}})",
                        weak_chain(1 << 18)));
  const std::string dialogue =
      "speakers: []\nstart: a\nnodes: [Line: {id: a, text: Hi, next: b}, End: {id: b}]\n";
  Editor editor;
  editor.open(box.write("a.yaml", dialogue), dialogue);
  REQUIRE(editor.rules("house.lua") == Names{"lua-error"});
  CHECK(editor.diagnostics("house.lua").items().front()["range"]["start"]["line"].number() == 2);
  editor.open("house.lua",
              "rule({name = 'house', check = function(asset, report) report(asset, 'x') end})");
  CHECK(editor.rules("a.yaml") == Names{"house"});
}

}  // namespace cine::test
