#pragma once

#include <functional>

#include "cli/lsp/publisher.hpp"

namespace cine::lsp {

/// One session with an editor: its life cycle, and the documents that are open.
class Server {
 public:
  using Send = std::function<void(std::string_view body)>;

  explicit Server(Send send) : send_(std::move(send)) {}

  /// Takes any bytes. If `more_follow`, an edit is not checked until the last of a run of them.
  void receive(std::string_view body, bool more_follow = false);

  /// The process that `initialize` named as the client's; 0 if it named none.
  std::int32_t client_process() const { return client_process_; }

  bool has_exited() const { return has_exited_; }
  bool was_shut_down() const { return phase_ == Phase::ShutDown; }

 private:
  enum class Phase : std::uint8_t { Waiting, Running, ShutDown };

  void respond(const Param& message);
  void answer(std::string_view method, const Param& params, JsonWriter& result);
  void apply_fix(const Param& params);
  void send_error(const Param& id, ErrorCode code, std::string_view why);
  void handle_notification(std::string_view method, const Param& params);
  void update_document(std::string_view method, const Param& params);
  void watch_files();
  void publish();
  void log_failure(std::string_view why);

  Send send_;
  Phase phase_ = Phase::Waiting;
  std::int32_t client_process_ = 0;
  std::int32_t edits_requested_ = 0;
  bool has_exited_ = false;
  bool is_stale_ = false;  ///< Something has changed since diagnostics were last published.
  ClientCapabilities client_;
  Workspace workspace_;
  Publisher publisher_;
};

}  // namespace cine::lsp
