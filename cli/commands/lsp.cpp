#include "cli/commands/commands.hpp"
#include "cli/lsp/server.hpp"
#include "cli/lsp/transport.hpp"
#include "cli/platform/process.hpp"

namespace cine::cli {

Status run_lsp(const Context& context, std::int32_t client_process) {
  lsp::Server server([&](std::string_view body) {
    context.console.out.write_exact(lsp::framed(body));
    context.console.out.flush();
  });
  const auto has_ended = [](std::int32_t id) { return id > 0 && !is_process_running(id); };
  lsp::ClientInput buffer(
      [&] { return !has_ended(client_process) && !has_ended(server.client_process()); });
  std::istream input(&buffer);
  while (!server.has_exited()) {
    const std::optional<std::string> body = lsp::read_frame(input);
    if (!body) break;
    server.receive(*body, lsp::is_frame_waiting(input));
  }
  // The protocol asks for 1 unless `shutdown` came first.
  return server.was_shut_down() ? Status::Success : Status::FaultyContent;
}

}  // namespace cine::cli
