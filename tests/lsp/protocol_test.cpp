#include <sstream>

#include "cli/lsp/transport.hpp"
#include "cli/platform/uri.hpp"
#include "tests/lsp/editor.hpp"

namespace cine::test {
namespace {

double error_code(const Param& response) {
  return response["error"]["code"].number();
}

}  // namespace

TEST_CASE("the language server keeps to the protocol's life cycle") {
  const Sandbox box;
  Editor editor("");
  CHECK(error_code(editor.request("shutdown")) == -32002);
  editor.open("a.ron", "Dialogue(");
  CHECK(editor.diagnostics("a.ron").is_absent());
  CHECK(editor.request("initialize")["result"]["capabilities"]["positionEncoding"].text() ==
        "utf-16");
  CHECK(error_code(editor.request("initialize")) == -32600);
  CHECK(editor.request("shutdown")["result"].is(syntax::Shape::Null));
  CHECK(error_code(editor.request("textDocument/hover")) == -32600);
  CHECK_FALSE(editor.server.has_exited());
  editor.notify("exit", "null");
  CHECK(editor.server.has_exited());
  CHECK(editor.server.was_shut_down());
}

TEST_CASE("the language server answers malformed messages and goes on") {
  Editor editor;
  CHECK(error_code(editor.send("{")) == -32700);
  CHECK(error_code(editor.send(std::string(100'000, '['))) == -32700);
  CHECK(editor.send("")["id"].is(syntax::Shape::Null));
  CHECK(error_code(editor.send("[]")) == -32600);
  CHECK(error_code(editor.send(R"({"id": {}, "method": "shutdown"})")) == -32600);
  CHECK(error_code(editor.request("$/unknown")) == -32601);
  CHECK(error_code(editor.request("textDocument/hover", "3")) == -32602);
  CHECK(editor.notify("$/cancelRequest", "{}").is_absent());
  CHECK(editor.send(R"({"id": "watch", "result": null})").is_absent());
  CHECK(editor.notify("textDocument/didOpen", "{}")["method"].text() == "window/logMessage");
  CHECK(editor.send(R"({"id": "a\ud800\\ud800", "method": "shutdown"})")["id"].text() ==
        "a\uFFFD\\ud800");
}

TEST_CASE("the language server asks to be told of changed files only if the editor can") {
  CHECK(Editor().notify("initialized", "{}").is_absent());
  Editor editor(R"({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}})");
  CHECK(editor.notify("initialized", "{}")["method"].text() == "client/registerCapability");
}

TEST_CASE("frames are found again after broken headers") {
  std::istringstream input(
      "Content-Length: x\r\n\r\n{}content-length: 2\r\nOther: 1\r\n\r\n[]\n"
      "Content-Length: 9\r\n\r\ncut");
  CHECK(lsp::read_frame(input) == "");
  CHECK(lsp::read_frame(input) == "[]");
  CHECK(lsp::is_frame_waiting(input));
  CHECK_FALSE(lsp::read_frame(input).has_value());
}

TEST_CASE("file URIs become paths") {
  CHECK(cli::path_of_uri("file:///a%20b/%c3%A9%2.ron") == "/a b/é%2.ron");
  CHECK(cli::path_of_uri("FILE://localhost/a/../b") == "/b");
  CHECK(cli::path_of_uri("file:/a") == "/a");
  CHECK(cli::path_of_uri(cli::file_uri("/a#b?%.json")) == "/a#b?%.json");
  for (const char* other : {"untitled:1", "file://host/a", "file:///a%00", ""})
    CHECK_FALSE(cli::path_of_uri(other).has_value());
}

TEST_CASE("columns are in the agreed units, after a byte order mark and CRLF") {
  const auto [unit, column] =
      GENERATE(std::pair{"utf-8", 40}, std::pair{"utf-16", 37}, std::pair{"utf-32", 36});
  const Sandbox box;
  Editor editor(fmt::format(R"({{"general": {{"positionEncodings": ["x", "{}"]}}}})", unit));
  editor.open("a é.yaml",
              "\uFEFFstart: a\r\nspeakers: []\r\nnodes:\r\n"
              "- Line: {id: a, text: \"é😀\",   next: b}\r\n- End: {id: c}\r\n");
  REQUIRE(editor.rules("a é.yaml").front() == "unknown-target");
  CHECK(range_text(editor.diagnostics("a é.yaml").items().front()["range"]) ==
        fmt::format("3:{}-3:{}", column, column + 1));
  editor.change("a é.yaml",
                fmt::format(R"({{"text": "c", "range": {{"start": {{"line": 3, "character": {}}},
                                                        "end": {{"line": 3, "character": {}}}}}}})",
                            column, column + 1));
  CHECK(editor.rules("a é.yaml") == Names{});
}

TEST_CASE("positions out of range stop at the nearest end") {
  const lsp::PositionIndex positions("\uFEFFa😀\r\nb\rc", lsp::ColumnUnit::Utf16, 3);
  CHECK(positions.offset({0, 0}) == 0);
  CHECK(positions.offset({0, 3}) == 1);
  CHECK(positions.offset({0, 99}) == 5);
  CHECK(positions.offset({2, 0}) == 9);
  CHECK(positions.offset({9, 0}) == 10);
  CHECK(positions.position(5).character == 4);
}

}  // namespace cine::test
