#include "cli/platform/process.hpp"

#include <cerrno>
#include <csignal>
#include <poll.h>
#include <thread>
#include <unistd.h>

namespace cine::cli {

std::string own_path(const std::string& path) {
  return path;
}

void set_up_streams() {}

bool is_tty(std::FILE* stream) {
  return isatty(fileno(stream)) != 0;
}

bool is_process_running(std::int32_t id) {
  // Signal 0 is never sent. Another user's process gives a different error.
  return kill(id, 0) == 0 || errno != ESRCH;
}

bool wait_for_input(std::chrono::milliseconds timeout) {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  return poll(&input, 1, static_cast<int>(timeout.count())) > 0;
}

std::size_t read_input(std::span<char> buffer) {
  const ssize_t count = ::read(STDIN_FILENO, buffer.data(), buffer.size());
  return count > 0 ? static_cast<std::size_t>(count) : 0;
}

void sleep_for(std::chrono::milliseconds time) {
  std::this_thread::sleep_for(time);
}

}  // namespace cine::cli
