#include "cli/platform/watchdog.hpp"

#include <cassert>
#include <csetjmp>
#include <csignal>
#include <sys/time.h>

namespace cine::cli {
namespace {

/// The innermost watchdog that is running on this thread, for the signal handler.
std::atomic<Watchdog*>& running_watchdog() {
  static constinit thread_local std::atomic<Watchdog*> watchdog = nullptr;
  return watchdog;
}

int install_tick_handler(void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  // The handler may never return, so the signal must not be blocked while it runs.
  action.sa_flags = SA_NODEFER | SA_RESTART;
  return sigaction(SIGVTALRM, &action, nullptr);
}

itimerval repeating_timer(std::chrono::microseconds period) {
  constexpr int kPerSecond = 1'000'000;
  const timeval interval{period.count() / kPerSecond,
                         static_cast<suseconds_t>(period.count() % kPerSecond)};
  return {.it_interval = interval, .it_value = interval};
}

}  // namespace

struct Watchdog::JumpTarget {
  sigjmp_buf registers;
};

bool Watchdog::run(const std::function<void()>& work) {
  assert(target_ == nullptr);
  [[maybe_unused]] static const int installed = install_tick_handler([](int /*signal*/) {
    Watchdog* watchdog = running_watchdog();
    if (watchdog != nullptr && watchdog->count_tick()) watchdog->abandon();
  });
  JumpTarget target{};
  target_ = &target;
  set_interruptible(false);
  Watchdog* const outer = running_watchdog().exchange(this);
  const itimerval timer = repeating_timer(std::chrono::microseconds(limit_) / kTicksPerLimit);
  itimerval outer_timer{};
  setitimer(ITIMER_VIRTUAL, &timer, &outer_timer);

  volatile bool has_finished = false;
  if (sigsetjmp(target.registers, 0) == 0) {
    work();
    set_interruptible(false);
    has_finished = true;
  }

  setitimer(ITIMER_VIRTUAL, &outer_timer, nullptr);
  running_watchdog() = outer;
  target_ = nullptr;
  return has_finished;
}

void Watchdog::abandon() {
  if (target_ == nullptr) return;
  set_interruptible(false);
  siglongjmp(target_->registers, 1);
}

}  // namespace cine::cli
