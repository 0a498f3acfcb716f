#include "cli/platform/signals.hpp"

#include <csignal>
#include <unistd.h>

namespace cine::cli {

void set_up_signals() {
  static_cast<void>(std::signal(SIGPIPE, SIG_DFL));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

void remove_when_stopped(const std::string& path) {
  static std::string doomed;
  doomed = path;
  const auto stop = [](int signal) {
    unlink(doomed.c_str());
    static_cast<void>(std::signal(signal, SIG_DFL));
    static_cast<void>(std::raise(signal));
  };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // One that is ignored, as under `nohup`, stays so.
    if (std::signal(signal, stop) == SIG_IGN) static_cast<void>(std::signal(signal, SIG_IGN));
  }
}

}  // namespace cine::cli
