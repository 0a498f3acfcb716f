#include "tests/lsp/editor.hpp"

#include "cli/platform/uri.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/strings.hpp"

namespace cine::test {

std::string json_text(std::string_view text) {
  return JsonWriter(JsonWriter::Layout::OneLine).text(text).take();
}

std::string uri_of(const std::string& path) {
  return cli::file_uri(paths::absolute(path));
}

std::string range_text(const Param& range) {
  return fmt::format("{}:{}-{}:{}", range["start"]["line"].number(),
                     range["start"]["character"].number(), range["end"]["line"].number(),
                     range["end"]["character"].number());
}

Names texts_of(const Param& list, std::string_view field) {
  Names texts;
  for (const Param& item : list.items()) texts.emplace_back(item[field].text());
  return texts;
}

void copy_sample_game() {
  std::filesystem::copy(source_path("samples"), ".", std::filesystem::copy_options::recursive);
}

Editor::Editor(std::string_view capabilities)
    : server([this](std::string_view body) { received_.emplace_back(body); }) {
  if (!capabilities.empty())
    request("initialize", fmt::format(R"({{"capabilities": {}}})", capabilities));
}

Param Editor::send(std::string_view body, bool more_follow) {
  const std::size_t before = received_.size();
  server.receive(body, more_follow);
  return received_.size() > before ? received_.back().root() : Param(nullptr);
}

Param Editor::notify(std::string_view method, std::string_view params, bool more_follow) {
  return send(fmt::format(R"({{"method": "{}", "params": {}}})", method, params), more_follow);
}

Param Editor::request(std::string_view method, std::string_view params) {
  return send(fmt::format(R"({{"id": 7, "method": "{}", "params": {}}})", method, params));
}

void Editor::open(const std::string& path, std::string text) {
  const std::size_t offset = text.find('|');
  if (offset != kNowhere) text.erase(offset, 1);
  const lsp::ProtocolPosition at =
      lsp::PositionIndex(text, lsp::ColumnUnit::Utf16).position(offset != kNowhere ? offset : 0);
  const std::string position =
      fmt::format(R"({{"line": {}, "character": {}}})", at.line, at.character);
  caret_ = fmt::format(
      R"("textDocument": {{"uri": "{0}"}}, "position": {1}, "range": {{"start": {1}, "end": {1}}})",
      uri_of(path), position);
  notify("textDocument/didOpen",
         fmt::format(R"({{"textDocument": {{"uri": "{}", "version": 1, "text": {}}}}})",
                     uri_of(path), json_text(text)));
}

void Editor::open_at(const std::string& path, std::string_view word) {
  std::string text = read_text(path);
  open(path, text.insert(text.find(word), "|"));
}

void Editor::change(const std::string& path, std::string_view change, bool more_follow) {
  notify("textDocument/didChange",
         fmt::format(R"({{"textDocument": {{"uri": "{}", "version": 2}}, "contentChanges": [{}]}})",
                     uri_of(path), change),
         more_follow);
}

void Editor::replace(const std::string& path, std::string_view text) {
  change(path, fmt::format(R"({{"text": {}}})", json_text(text)));
}

void Editor::close(const std::string& path) {
  notify("textDocument/didClose",
         fmt::format(R"({{"textDocument": {{"uri": "{}"}}}})", uri_of(path)));
}

Param Editor::ask_for_response(std::string_view method, std::string_view more_params) {
  return request(fmt::format("textDocument/{}", method),
                 fmt::format("{{{}, {}}}", caret_, more_params));
}

Param Editor::ask(std::string_view method, std::string_view more_params) {
  const Param response = ask_for_response(method, more_params);
  REQUIRE_FALSE(response["result"].is_absent());
  return response["result"];
}

Param Editor::diagnostics(const std::string& path) const {
  Param last(nullptr);
  for (const lsp::Message& message : received_) {
    const Param params = message.root()["params"];
    if (params["uri"] && params["uri"].text() == uri_of(path)) last = params["diagnostics"];
  }
  return last;
}

Names Editor::rules(const std::string& path) const {
  REQUIRE(diagnostics(path));
  return texts_of(diagnostics(path), "code");
}

}  // namespace cine::test
