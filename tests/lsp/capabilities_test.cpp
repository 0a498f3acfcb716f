#include "tests/lsp/editor.hpp"

namespace cine::test {
namespace {

constexpr const char* kMisspelt = "speakers: []\nstart: fi|nsh\nnodes: [End: {id: finish}]\n";
constexpr const char* kScene =
    "id: a\ntracks:\n- {type: camera, id: c, keyframes: [{tick: 4, interpolation: |}]}";

std::string with_document_capability(std::string_view name, std::string_view value) {
  return fmt::format(R"({{"textDocument": {{"{}": {}}}}})", name, value);
}

std::vector<double> kinds_in(const Param& list) {
  std::vector<double> kinds;
  for (const Param& item : list.items()) kinds.push_back(item["kind"].number());
  return kinds;
}

Param server_capabilities(Editor& editor, std::string_view client) {
  return editor.request("initialize",
                        fmt::format(R"({{"capabilities": {}}})", client))["result"]["capabilities"];
}

void check_is_the_correction(const Param& workspace_edit) {
  const std::vector<Param> edits = workspace_edit["changes"][uri_of("a.yaml")].items();
  REQUIRE(edits.size() == 1);
  CHECK(range_text(edits[0]["range"]) == "1:7-1:12");
  CHECK(edits[0]["newText"].text() == "finish");
}

}  // namespace

TEST_CASE("a quick fix is a code action for a client that takes them") {
  const Sandbox box;
  const bool marks_preferred = GENERATE(false, true);
  Editor editor(with_document_capability(
      "codeAction", fmt::format(R"({{"codeActionLiteralSupport": {{}}, "isPreferredSupport": {}}})",
                                marks_preferred)));
  editor.open("a.yaml", kMisspelt);
  const Param fixes = editor.ask("codeAction");
  REQUIRE(texts_of(fixes, "title") == Names{"Change `finsh` to `finish`"});
  check_is_the_correction(fixes.items().front()["edit"]);
  CHECK(fixes.items().front()["isPreferred"].is_absent() != marks_preferred);
  CHECK(editor.ask("codeAction", R"("context": {"only": ["refactor"]})").items().empty());
}

TEST_CASE("a quick fix is a command for a client that can only apply edits") {
  const Sandbox box;
  Editor editor("");
  const Param offered = server_capabilities(editor, R"({"workspace": {"applyEdit": true}})");
  CHECK(offered["codeActionProvider"].is_true());
  CHECK(offered["executeCommandProvider"]["commands"].lists("cine.applyFix"));
  editor.open("a.yaml", kMisspelt);
  const Param fixes = editor.ask("codeAction");
  REQUIRE(texts_of(fixes, "command") == Names{"cine.applyFix"});
  const std::vector<Param> arguments = fixes.items().front()["arguments"].items();
  REQUIRE(arguments.size() == 2);
  JsonWriter call(JsonWriter::Layout::OneLine);
  call.begin_object().key("command").text("cine.applyFix").key("arguments").begin_list();
  lsp::copy_text_edit(call.text(arguments[0].text()), arguments[1]);
  const std::size_t next = editor.received();
  editor.request("workspace/executeCommand", call.end_list().end_object().take());
  CHECK(editor.message(next)["method"].text() == "workspace/applyEdit");
  check_is_the_correction(editor.message(next)["params"]["edit"]);
  CHECK(editor.request("workspace/executeCommand", R"({"command": "x"})")["error"]);
}

TEST_CASE("a client that can take no edit is offered no quick fix") {
  const Sandbox box;
  Editor editor("");
  CHECK(server_capabilities(editor, "{}")["codeActionProvider"].is_absent());
  editor.open("a.yaml", kMisspelt);
  CHECK(editor.ask("codeAction").items().empty());
}

TEST_CASE("kinds past the protocol's first 18 go only to a client that offers them") {
  const Sandbox box;
  Editor basic;
  basic.open("a.yaml", kScene);
  CHECK(kinds_in(basic.ask("documentSymbol")) == std::vector<double>{7, 18, 5, 6});
  CHECK(kinds_in(basic.ask("completion")["items"]).at(0) == 12);
  Editor modern(R"({"textDocument": {"documentSymbol": {"symbolKind": {"valueSet": [7, 18, 24]}},
                                     "completion": {"completionItemKind": {"valueSet": [20]}}}})");
  modern.open("a.yaml", kScene);
  CHECK(kinds_in(modern.ask("documentSymbol")) == std::vector<double>{7, 18, 5, 24});
  CHECK(kinds_in(modern.ask("completion")["items"]).at(0) == 20);
}

TEST_CASE("hovers and completions each come in the format that the client prefers for them") {
  const Sandbox box;
  const std::string scene = "id: a\ntr|acks: []\n";
  const auto documentation = [](Editor& editor) {
    return editor.ask("completion")["items"].items().at(0)["documentation"];
  };
  Editor hovers(
      with_document_capability("hover", R"({"contentFormat": ["plaintext", "markdown"]})"));
  hovers.open("a.yaml", scene);
  CHECK(hovers.ask("hover")["contents"]["kind"].text() == "plaintext");
  CHECK(documentation(hovers).is(syntax::Shape::Text));
  Editor completes(with_document_capability(
      "completion", R"({"completionItem": {"documentationFormat": ["markdown"]}})"));
  completes.open("a.yaml", scene);
  CHECK(completes.ask("hover")["contents"]["language"].text() == "plaintext");
  CHECK(documentation(completes)["kind"].text() == "markdown");
}

}  // namespace cine::test
