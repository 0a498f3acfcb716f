#include "cli/platform/signals.hpp"

#include <atomic>
#include <csignal>
#include <unistd.h>

namespace cine::cli {
namespace {

// A handler sets `signal` and then reads `deferrals`, and a thread does the reverse, so at least
// one of the two sees the other.
struct StopState {
  std::atomic<int> signal = 0;
  std::atomic<int> deferrals = 0;
  std::atomic<const char*> path_to_remove = nullptr;
};

StopState& stop_state() {
  static constinit StopState state;
  return state;
}

[[noreturn]] void stop_by_signal(int number) {
  constexpr int kKilledStatus = 128;
  if (const char* path = stop_state().path_to_remove) unlink(path);
  static_cast<void>(std::signal(number, SIG_DFL));
  static_cast<void>(std::raise(number));
  // The first process of a container outlives its own signal.
  _exit(kKilledStatus + number);
}

void on_stop_signal(int number) {
  stop_state().signal = number;
  if (stop_state().deferrals == 0) stop_by_signal(number);
}

void end_deferral() {
  StopState& state = stop_state();
  if (--state.deferrals == 0 && state.signal != 0) stop_by_signal(state.signal);
}

}  // namespace

void set_up_signals() {
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  struct sigaction action {};
  action.sa_handler = on_stop_signal;
  action.sa_flags = SA_NODEFER | SA_RESTART;
  sigaction(SIGPIPE, &action, nullptr);
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    struct sigaction inherited {};
    sigaction(number, nullptr, &inherited);
    // A signal that is ignored, as under `nohup`, stays so.
    if (inherited.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);
  }
}

DeferredStop::DeferredStop() {
  ++stop_state().deferrals;
  if (stop_state().signal == 0) return;
  end_deferral();
  for (;;) pause();
}

DeferredStop::~DeferredStop() {
  end_deferral();
}

void remove_when_stopped(const std::string& path) {
  static std::string kept;
  kept = path;
  stop_state().path_to_remove = kept.c_str();
}

}  // namespace cine::cli
