#include "cli/platform/watchdog.hpp"

#include <array>
#include <csignal>
#include <fmt/core.h>
#include <sys/time.h>
#include <unistd.h>

#include "compiler/base/failure.hpp"
#include "compiler/base/printable.hpp"

namespace cine::cli::watchdog {
namespace {

/// Made beforehand, as a signal's handler can format nothing.
struct LastWords {
  std::array<char, 4096> text{};
  std::size_t size = 0;
};

LastWords& last_words() {
  static constinit LastWords words;
  return words;
}

void end_program(int /*signal*/) {
  [[maybe_unused]] const ssize_t written =
      write(STDERR_FILENO, last_words().text.data(), last_words().size);
  _exit(static_cast<int>(Status::FaultyContent));
}

void set_timer(std::chrono::milliseconds time) {
  itimerval timer{};
  timer.it_value.tv_sec = time.count() / 1000;
  timer.it_value.tv_usec = static_cast<suseconds_t>(time.count() % 1000 * 1000);
  setitimer(ITIMER_VIRTUAL, &timer, nullptr);
}

}  // namespace

void arm(std::chrono::milliseconds time, std::string_view script) {
  [[maybe_unused]] static const auto before = std::signal(SIGVTALRM, end_program);
  const std::string words =
      fmt::format("error: {} is stuck in one step, so cine has to stop\n", printable(script));
  LastWords& kept = last_words();
  kept.size = words.copy(kept.text.data(), kept.text.size());
  set_timer(time);
}

void disarm() {
  set_timer({});
}

}  // namespace cine::cli::watchdog
