#include <iostream>

#include "cli/commands/commands.hpp"
#include "cli/lsp/server.hpp"
#include "cli/lsp/transport.hpp"

namespace cine::cli {

Status run_lsp(const Context& context) {
  // With a buffer of its own, the stream can tell whether more input is waiting.
  std::ios::sync_with_stdio(false);
  lsp::Server server([&](std::string_view body) {
    context.console.out.write(lsp::framed(body));
    context.console.out.flush();
  });
  while (!server.has_exited()) {
    const std::optional<std::string> body = lsp::read_frame(std::cin);
    if (!body) break;
    server.receive(*body, lsp::is_frame_waiting(std::cin));
  }
  // The protocol asks for 1 unless `shutdown` came first.
  return server.was_shut_down() ? Status::Success : Status::FaultyContent;
}

}  // namespace cine::cli
