#include "cli/lsp/publisher.hpp"

#include "compiler/base/paths.hpp"

namespace cine::lsp {
namespace {

/// More would only slow the editor down.
constexpr std::size_t kMaxDiagnosticsPerFile = 1000;

std::string message_of(const Diagnostic& diagnostic, const ClientCapabilities& client) {
  std::string message = diagnostic.message;
  if (!diagnostic.help.empty()) message += "\nhelp: " + diagnostic.help;
  if (client.shows_notes) return message;
  for (const Note& note : diagnostic.notes) {
    const std::uint32_t line = LineIndex(note.file->text).position(note.span.begin).line;
    message += fmt::format("\n{}:{}: {}", paths::file_name(note.file->path), line, note.text);
  }
  return message;
}

std::string notification(LocationMapper& locator, const ClientCapabilities& client,
                         const std::string& uri, const OpenFile* open,
                         std::span<const Diagnostic* const> diagnostics) {
  JsonWriter json(JsonWriter::Layout::OneLine);
  begin_message(json).key("method").text("textDocument/publishDiagnostics");
  json.key("params").begin_object().key("uri").text(uri);
  if (open != nullptr && open->version) json.key("version").number(*open->version);
  json.key("diagnostics").begin_list();
  for (const Diagnostic* diagnostic : diagnostics)
    write_diagnostic(json, locator, client, *diagnostic);
  return json.end_list().end_object().end_object().take();
}

}  // namespace

void write_diagnostic(JsonWriter& json, LocationMapper& locator, const ClientCapabilities& client,
                      const Diagnostic& diagnostic) {
  locator.write_range(json.begin_object().key("range"), *diagnostic.file, diagnostic.span);
  write_integer(json, "severity", diagnostic.severity == Severity::Error ? 1 : 2);
  json.key("code").text(diagnostic.rule->name).key("source").text("cine");
  json.key("message").text(message_of(diagnostic, client));
  if (client.shows_notes && !diagnostic.notes.empty()) {
    json.key("relatedInformation").begin_list();
    for (const Note& note : diagnostic.notes) {
      locator.write_location(json.begin_object().key("location"),
                             {note.file->path, note.file, note.span});
      json.key("message").text(note.text).end_object();
    }
    json.end_list();
  }
  json.end_object();
}

std::vector<std::string> Publisher::update(Workspace& workspace, const ClientCapabilities& client) {
  const Diagnostics diagnostics = workspace.diagnostics();
  std::map<std::string, std::vector<const Diagnostic*>> by_path;
  for (const std::string& path : workspace.checked_paths()) by_path.try_emplace(path);
  for (const Diagnostic& diagnostic : diagnostics) {
    std::vector<const Diagnostic*>& of_file = by_path[diagnostic.file->path];
    if (of_file.size() < kMaxDiagnosticsPerFile) of_file.push_back(&diagnostic);
  }

  LocationMapper locator(workspace, client.unit);
  std::map<std::string, std::string> current;
  std::vector<std::string> due;
  for (const auto& [path, of_file] : by_path) {
    const std::string uri = locator.uri(path);
    current[uri] = notification(locator, client, uri, workspace.find_open(path), of_file);
    if (sent_[uri] != current[uri]) due.push_back(current[uri]);
  }
  for (const auto& [uri, last] : sent_) {
    // Clearing goes first, as another spelling of the same URI may be among the updates.
    if (!current.contains(uri))
      due.insert(due.begin(), notification(locator, client, uri, nullptr, {}));
  }
  sent_ = std::move(current);
  return due;
}

}  // namespace cine::lsp
