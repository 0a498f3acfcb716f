#include "cli/platform/keyboard.hpp"

#include <array>
#include <csignal>
#include <string_view>
#include <termios.h>
#include <unistd.h>

namespace cine::cli {
namespace {

constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGTSTP};

// A signal handler can reach nothing but a global.
termios saved_mode;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

void enter_raw_mode() {
  termios raw = saved_mode;
  raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
}

void handle(int number, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_NODEFER | SA_RESTART;
  sigaction(number, &action, nullptr);
}

void on_signal(int number) {
  constexpr std::string_view kPlainText = "\x1B[0m\n";
  tcsetattr(STDIN_FILENO, TCSANOW, &saved_mode);
  [[maybe_unused]] const ssize_t written =
      write(STDOUT_FILENO, kPlainText.data(), kPlainText.size());
  handle(number, SIG_DFL);
  static_cast<void>(raise(number));
  // Only a suspension comes back here, once the program is resumed.
  handle(number, on_signal);
  enter_raw_mode();
}

}  // namespace

Keyboard::Keyboard() {
  tcgetattr(STDIN_FILENO, &saved_mode);
  for (const int number : kSignals) handle(number, on_signal);
  enter_raw_mode();
}

Keyboard::~Keyboard() {
  tcsetattr(STDIN_FILENO, TCSAFLUSH, &saved_mode);
  for (const int number : kSignals) handle(number, SIG_DFL);
}

}  // namespace cine::cli
