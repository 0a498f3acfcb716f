#include "cli/platform/process.hpp"

#include <cerrno>
#include <csignal>
#include <poll.h>
#include <unistd.h>

namespace cine::cli {

bool is_process_running(std::int32_t id) {
  // Signal 0 is never sent. Another user's process gives a different error.
  return kill(id, 0) == 0 || errno != ESRCH;
}

bool wait_for_input(std::chrono::milliseconds timeout) {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  return poll(&input, 1, static_cast<int>(timeout.count())) > 0;
}

}  // namespace cine::cli
