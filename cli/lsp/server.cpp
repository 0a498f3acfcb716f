#include "cli/lsp/server.hpp"

#include <utility>

#include "cli/lsp/requests.hpp"
#include "cli/platform/uri.hpp"

namespace cine::lsp {
namespace {

using syntax::Shape;

constexpr std::string_view kDidOpen = "textDocument/didOpen";
constexpr std::string_view kDidChange = "textDocument/didChange";
constexpr std::string_view kDidClose = "textDocument/didClose";
constexpr std::string_view kDidChangeFiles = "workspace/didChangeWatchedFiles";

/// The response's id is null if the request's is missing or invalid.
JsonWriter& begin_response(JsonWriter& json, const Param& id) {
  begin_message(json).key("id");
  if (id.is(Shape::Text)) return json.text(id.text());
  return id.is_number() ? json.number(id.number()) : json.null();
}

void apply_change(std::string& text, const Param& change, ColumnUnit unit) {
  const Param range = change["range"];
  if (!range) {
    text = change["text"].text();
    return;
  }
  const PositionIndex positions(text, unit);
  const std::size_t start = positions.offset(position_from(range["start"]));
  const std::size_t end = positions.offset(position_from(range["end"]));
  const auto [first, last] = std::minmax(start, end);
  text.replace(first, last - first, change["text"].text());
}

}  // namespace

void Server::receive(std::string_view body, bool more_follow) {
  const Message message(body);
  const Param root = message.root();
  const std::string_view method = root["method"].is(Shape::Text) ? root["method"].text() : "";
  const bool may_be_batched = method == kDidChange || method == kDidChangeFiles;
  if (!may_be_batched) publish();
  if (root.is_absent()) return send_error(root, ErrorCode::ParseError, "this is not JSON");
  if (method.empty()) {
    const bool is_response = !root["result"].is_absent() || !root["error"].is_absent();
    if (!is_response) send_error(root["id"], ErrorCode::InvalidRequest, "`method` is missing");
    return;
  }
  if (!root["id"].is_absent()) return respond(root);
  try {
    handle_notification(method, root["params"]);
  } catch (const ResponseError& refusal) {
    log_failure(fmt::format("{}: {}", method, refusal.what()));
  }
  if (!may_be_batched || !more_follow) publish();
}

void Server::respond(const Param& message) {
  const Param id = message["id"];
  if (!id.is(Shape::Text) && !id.is_number())
    return send_error(id, ErrorCode::InvalidRequest, "`id` must be a number or a string");
  JsonWriter json(JsonWriter::Layout::OneLine);
  try {
    answer(message["method"].text(), message["params"], begin_response(json, id).key("result"));
  } catch (const ResponseError& refusal) {
    return send_error(id, refusal.code(), refusal.what());
  } catch (const std::exception& error) {
    return send_error(id, ErrorCode::InternalError, error.what());
  }
  send_(json.end_object().take());
}

void Server::answer(std::string_view method, const Param& params, JsonWriter& result) {
  if (phase_ == Phase::ShutDown)
    throw ResponseError(ErrorCode::InvalidRequest, "the server has been shut down");
  if (method == "initialize") {
    if (phase_ == Phase::Running)
      throw ResponseError(ErrorCode::InvalidRequest, "the server is initialized already");
    client_ = ClientCapabilities::from(params["capabilities"]);
    const Param process = params["processId"];
    if (process.is_number() && process.number() >= 1 && process.number() <= INT32_MAX)
      client_process_ = static_cast<std::int32_t>(process.number());
    phase_ = Phase::Running;
    write_capabilities(result, client_);
  } else if (phase_ == Phase::Waiting) {
    throw ResponseError(ErrorCode::ServerNotInitialized, "`initialize` must come first");
  } else if (method == "shutdown") {
    phase_ = Phase::ShutDown;
    result.null();
  } else if (method == "workspace/executeCommand" && client_.fix_form == FixForm::Command) {
    apply_fix(params);
    result.null();
  } else {
    answer_request(workspace_, client_, method, params, result);
  }
}

void Server::apply_fix(const Param& params) {
  const std::vector<Param> arguments = params["arguments"].items();
  if (params["command"].text() != kApplyFixCommand || arguments.size() != 2) {
    throw ResponseError(
        ErrorCode::InvalidParams,
        fmt::format("the one command is `{}`, with a URI and an edit", kApplyFixCommand));
  }
  JsonWriter json(JsonWriter::Layout::OneLine);
  write_integer(begin_message(json), "id", ++edits_requested_);
  json.key("method").text("workspace/applyEdit").key("params").begin_object().key("edit");
  write_workspace_edit(json, arguments[0].text(), [&] { copy_text_edit(json, arguments[1]); });
  send_(json.end_object().end_object().take());
}

void Server::send_error(const Param& id, ErrorCode code, std::string_view why) {
  JsonWriter json(JsonWriter::Layout::OneLine);
  begin_response(json, id).key("error").begin_object();
  write_integer(json, "code", code);
  send_(json.key("message").text(why).end_object().end_object().take());
}

void Server::handle_notification(std::string_view method, const Param& params) {
  if (method == "exit") has_exited_ = true;
  if (phase_ != Phase::Running) return;
  if (method == "initialized" && client_.watches_files) watch_files();
  if (method == kDidOpen || method == kDidChange || method == kDidClose)
    update_document(method, params);
  if (method == "textDocument/didSave") workspace_.prove_game_next();
  if (method == "textDocument/didSave" || method == kDidChangeFiles) {
    workspace_.invalidate();
    is_stale_ = true;
  }
}

void Server::update_document(std::string_view method, const Param& params) {
  const Param document = params["textDocument"];
  const std::string uri(document["uri"].text());
  const std::optional<std::string> path = cli::path_of_uri(uri);
  const OpenFile* open = path ? workspace_.find_open(*path) : nullptr;
  if (!path || (open == nullptr && method != kDidOpen)) return;
  is_stale_ = true;
  if (method == kDidClose) return workspace_.close(*path);
  OpenFile file = method == kDidOpen ? OpenFile{uri, std::string(document["text"].text())} : *open;
  for (const Param& change : params["contentChanges"].items())
    apply_change(file.text, change, client_.unit);
  if (document["version"].is_number()) file.version = document["version"].number();
  workspace_.put(*path, std::move(file));
}

/// Any file can matter, as assets are looked for and vocabularies can be made of file names.
void Server::watch_files() {
  JsonWriter json(JsonWriter::Layout::OneLine);
  begin_message(json).key("id").text("watch").key("method").text("client/registerCapability");
  json.key("params").begin_object().key("registrations").begin_list().begin_object();
  json.key("id").text("watch").key("method").text("workspace/didChangeWatchedFiles");
  json.key("registerOptions").begin_object().key("watchers").begin_list();
  json.begin_object().key("globPattern").text("**/*").end_object();
  send_(json.end_list().end_object().end_object().end_list().end_object().end_object().take());
}

void Server::publish() {
  if (!std::exchange(is_stale_, false)) return;
  std::vector<std::string> notifications;
  try {
    notifications = publisher_.update(workspace_, client_);
  } catch (const std::exception& error) {
    log_failure(error.what());
  }
  for (const std::string& notification : notifications) send_(notification);
}

/// Reports a failure that has no request to carry it in a response.
void Server::log_failure(std::string_view why) {
  constexpr int kError = 1;
  JsonWriter json(JsonWriter::Layout::OneLine);
  begin_message(json).key("method").text("window/logMessage").key("params").begin_object();
  send_(json.key("type").number(kError).key("message").text(why).end_object().end_object().take());
}

}  // namespace cine::lsp
