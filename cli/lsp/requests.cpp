#include "cli/lsp/requests.hpp"

#include "cli/lsp/document.hpp"
#include "cli/lsp/publisher.hpp"
#include "cli/platform/uri.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"

namespace cine::lsp {
namespace {

/// The nearest of the kinds that every client supports.
Suggestion::Kind basic_kind(Suggestion::Kind kind) {
  if (kind == Suggestion::Kind::Folder) return Suggestion::Kind::File;
  return kind == Suggestion::Kind::Word ? Suggestion::Kind::Value : kind;
}

DocumentSymbol::Kind basic_kind(DocumentSymbol::Kind kind) {
  if (kind == DocumentSymbol::Kind::Object) return DocumentSymbol::Kind::Class;
  return kind == DocumentSymbol::Kind::Event ? DocumentSymbol::Kind::Method : kind;
}

class RequestHandler {
 public:
  RequestHandler(Workspace& workspace, const ClientCapabilities& client, Document& document,
                 const Param& params, JsonWriter& json)
      : workspace_(workspace),
        client_(client),
        document_(document),
        file_(document.file()),
        params_(params),
        json_(json),
        locator_(workspace, client.unit) {}

  void completions() {
    const Completion completion = document_.completion_at(offset());
    json_.begin_object().key("isIncomplete").flag(false).key("items").begin_list();
    std::size_t rank = 0;
    for (const Suggestion& suggestion : completion.suggestions) {
      json_.begin_object().key("label").text(suggestion.label);
      write_kind(client_.completion_kinds, suggestion.kind);
      if (!suggestion.detail.empty()) json_.key("detail").text(suggestion.detail);
      if (!suggestion.about.empty()) write_documentation(suggestion.about);
      json_.key("sortText").text(fmt::format("{:05}", rank++));
      locator_.write_edit(json_.key("textEdit"), file_, completion.replaced, suggestion.insertion);
      json_.end_object();
    }
    json_.end_list().end_object();
  }

  void hover_text() {
    const std::optional<Hover> found = document_.hover_at(offset());
    if (!found) {
      json_.null();
      return;
    }
    locator_.write_range(json_.begin_object().key("range"), file_, found->span);
    json_.key("contents");
    if (client_.hover_markup == MarkupKind::None) {
      // The older `MarkedString` would be read as Markdown unless it named a language.
      json_.begin_object().key("language").text("plaintext");
      json_.key("value").text(found->markdown).end_object();
    } else {
      write_markup(client_.hover_markup, found->markdown);
    }
    json_.end_object();
  }

  void definitions() { write_locations(document_.definitions_at(offset())); }

  void references() {
    const bool with_definitions = params_["context"]["includeDeclaration"].is_true();
    write_locations(document_.references_at(offset(), with_definitions));
  }

  void prepare_rename() { locator_.write_range(json_, file_, document_.span_to_rename(offset())); }

  void rename() {
    const auto [name, places] = document_.rename_at(offset(), params_["newName"].text());
    json_.begin_object().key("changes").begin_object();
    for (auto place = places.begin(); place != places.end();) {
      const std::string& path = place->path;
      json_.key(locator_.uri(path)).begin_list();
      for (; place != places.end() && place->path == path; ++place)
        locator_.write_edit(json_, *place->file, place->span, name);
      json_.end_list();
    }
    json_.end_object().end_object();
  }

  void symbols() {
    json_.begin_list();
    for (const DocumentSymbol& symbol : document_.symbols())
      client_.nests_symbols ? write_nested(symbol) : write_flat(symbol, "");
    json_.end_list();
  }

  void quick_fixes() {
    const std::size_t begin = locator_.offset(file_, params_["range"]["start"]);
    const std::size_t end = locator_.offset(file_, params_["range"]["end"]);
    const Param only = params_["context"]["only"];
    const bool is_wanted = !only || only.lists("quickfix") || only.lists("");
    json_.begin_list();
    for (const Diagnostic& diagnostic : workspace_.compilation().diagnostics()) {
      const bool is_here =
          diagnostic.file == &file_ && diagnostic.span.begin <= end && begin <= diagnostic.span.end;
      if (!is_wanted || !diagnostic.fix || !(is_here || is_asked_about(diagnostic))) continue;
      if (client_.fix_form == FixForm::CodeAction) write_code_action(diagnostic);
      if (client_.fix_form == FixForm::Command) write_command(*diagnostic.fix);
    }
    json_.end_list();
  }

 private:
  using Locations = std::vector<Location>;

  std::size_t offset() { return locator_.offset(file_, params_["position"]); }

  /// Some editors send the diagnostics of the whole line with the range of the caret alone.
  bool is_asked_about(const Diagnostic& diagnostic) {
    if (diagnostic.file != &file_) return false;
    return std::ranges::any_of(params_["context"]["diagnostics"].items(), [&](const Param& asked) {
      const Param start = asked["range"]["start"];
      return start && locator_.offset(file_, start) == diagnostic.span.begin;
    });
  }

  template <class Kind>
  void write_kind(const KindSet& offered, Kind kind) {
    write_integer(json_, "kind", offered.supported(kind, basic_kind(kind)));
  }

  void write_documentation(std::string_view text) {
    json_.key("documentation");
    if (client_.completion_markup == MarkupKind::None) {
      json_.text(text);
    } else {
      write_markup(client_.completion_markup, text);
    }
  }

  void write_markup(MarkupKind kind, std::string_view text) {
    json_.begin_object().key("kind").text(kind == MarkupKind::Markdown ? "markdown" : "plaintext");
    json_.key("value").text(text).end_object();
  }

  void write_locations(const Locations& locations) {
    json_.begin_list();
    for (const Location& location : locations) locator_.write_location(json_, location);
    json_.end_list();
  }

  void write_nested(const DocumentSymbol& symbol) {
    json_.begin_object().key("name").text(symbol.name).key("detail").text(symbol.detail);
    write_kind(client_.symbol_kinds, symbol.kind);
    locator_.write_range(json_.key("range"), file_, symbol.span);
    locator_.write_range(json_.key("selectionRange"), file_, symbol.head);
    json_.key("children").begin_list();
    for (const DocumentSymbol& child : symbol.children) write_nested(child);
    json_.end_list().end_object();
  }

  void write_flat(const DocumentSymbol& symbol, std::string_view container) {
    json_.begin_object().key("name").text(symbol.name).key("containerName").text(container);
    write_kind(client_.symbol_kinds, symbol.kind);
    locator_.write_location(json_.key("location"), {file_.path, &file_, symbol.span});
    json_.end_object();
    for (const DocumentSymbol& child : symbol.children) write_flat(child, symbol.name);
  }

  std::string title_of(const Fix& fix) const {
    const std::string_view old = trim(file_.spelling(fix.span));
    if (fix.replacement.empty()) return old.empty() ? "Remove the spaces" : "Remove " + quoted(old);
    if (old.empty()) return "Insert " + quoted(fix.replacement);
    return fmt::format("Change {} to {}", quoted(old), quoted(fix.replacement));
  }

  void write_code_action(const Diagnostic& diagnostic) {
    const Fix& fix = *diagnostic.fix;
    json_.begin_object().key("title").text(title_of(fix));
    json_.key("kind").text("quickfix");
    if (client_.marks_preferred_fixes) json_.key("isPreferred").flag(true);
    write_diagnostic(json_.key("diagnostics").begin_list(), locator_, client_, diagnostic);
    write_workspace_edit(json_.end_list().key("edit"), locator_.uri(file_.path),
                         [&] { locator_.write_edit(json_, file_, fix.span, fix.replacement); });
    json_.end_object();
  }

  void write_command(const Fix& fix) {
    json_.begin_object().key("title").text(title_of(fix)).key("command").text(kApplyFixCommand);
    json_.key("arguments").begin_list().text(locator_.uri(file_.path));
    locator_.write_edit(json_, file_, fix.span, fix.replacement);
    json_.end_list().end_object();
  }

  Workspace& workspace_;
  const ClientCapabilities& client_;
  Document& document_;
  const SourceFile& file_;
  const Param& params_;
  JsonWriter& json_;
  LocationMapper locator_;
};

struct Method {
  std::string_view name;
  void (RequestHandler::*answer)();
};

constexpr auto kMethods = std::to_array<Method>({
    {"textDocument/codeAction", &RequestHandler::quick_fixes},
    {"textDocument/completion", &RequestHandler::completions},
    {"textDocument/definition", &RequestHandler::definitions},
    {"textDocument/documentSymbol", &RequestHandler::symbols},
    {"textDocument/hover", &RequestHandler::hover_text},
    {"textDocument/prepareRename", &RequestHandler::prepare_rename},
    {"textDocument/references", &RequestHandler::references},
    {"textDocument/rename", &RequestHandler::rename},
});

}  // namespace

void answer_request(Workspace& workspace, const ClientCapabilities& client, std::string_view method,
                    const Param& params, JsonWriter& result) {
  const auto known = std::ranges::find(kMethods, method, &Method::name);
  if (known == kMethods.end())
    throw ResponseError(ErrorCode::MethodNotFound, "there is no method " + quoted(method));
  const std::optional<std::string> path = cli::path_of_uri(params["textDocument"]["uri"].text());
  const std::unique_ptr<Document> document = path ? open_document(workspace, *path) : nullptr;
  if (!document) {
    result.null();
    return;
  }
  RequestHandler answer(workspace, client, *document, params, result);
  (answer.*known->answer)();
}

void write_capabilities(JsonWriter& json, const ClientCapabilities& client) {
  constexpr int kIncremental = 2;
  json.begin_object().key("capabilities").begin_object();
  json.key("positionEncoding").text(name_of(client.unit));
  json.key("textDocumentSync").begin_object().key("openClose").flag(true).key("save").flag(true);
  json.key("change").number(kIncremental).end_object();
  json.key("completionProvider").begin_object().key("triggerCharacters").begin_list();
  json.text("\"").text("/").text("{").text("'").text("$").text("<").end_list().end_object();
  if (client.fix_form == FixForm::CodeAction) {
    json.key("codeActionProvider").begin_object().key("codeActionKinds").begin_list();
    json.text("quickfix").end_list().end_object();
  } else if (client.fix_form == FixForm::Command) {
    json.key("codeActionProvider").flag(true).key("executeCommandProvider").begin_object();
    json.key("commands").begin_list().text(kApplyFixCommand).end_list().end_object();
  }
  if (client.prepares_renames) {
    json.key("renameProvider").begin_object().key("prepareProvider").flag(true).end_object();
  } else {
    json.key("renameProvider").flag(true);
  }
  for (const std::string_view provider :
       {"hoverProvider", "definitionProvider", "referencesProvider", "documentSymbolProvider"})
    json.key(provider).flag(true);
  json.end_object().key("serverInfo").begin_object();
  json.key("name").text("cine").key("version").text(cine_version()).end_object().end_object();
}

}  // namespace cine::lsp
