#include "cli/platform/watchdog.hpp"

#include <thread>
#include <utility>
#include <windows.h>

// A second thread keeps the time. To abandon the work, it suspends the first and gives that the
// registers which it had at the start.

namespace cine::cli {
namespace {

/// The innermost watchdog that is running.
std::atomic<Watchdog*>& running_watchdog() {
  static constinit std::atomic<Watchdog*> watchdog = nullptr;
  return watchdog;
}

std::chrono::microseconds processor_time(HANDLE thread) {
  FILETIME unused;
  FILETIME user;
  GetThreadTimes(thread, &unused, &unused, &unused, &user);
  return std::chrono::microseconds(
      ((std::int64_t{user.dwHighDateTime} << 32) + user.dwLowDateTime) / 10);
}

}  // namespace

struct Watchdog::JumpTarget {
  CONTEXT registers{};
  volatile bool has_begun = false;
  volatile bool has_finished = false;
  HANDLE worker = OpenThread(THREAD_ALL_ACCESS, FALSE, GetCurrentThreadId());
  HANDLE is_over = CreateEventA(nullptr, TRUE, FALSE, nullptr);

  /// Abandoned work comes back from `RtlCaptureContext` a second time.
  void call(const std::function<void()>& work, Watchdog& watchdog) {
    RtlCaptureContext(&registers);
    if (has_begun) return;
    has_begun = true;
    work();
    watchdog.set_interruptible(false);
    has_finished = true;
  }

  void keep_time(Watchdog& watchdog) const {
    const auto period = std::chrono::microseconds(watchdog.limit_) / kTicksPerLimit;
    auto next_tick = processor_time(worker) + period;
    while (WaitForSingleObject(is_over, static_cast<DWORD>(period.count() / 2000)) ==
           WAIT_TIMEOUT) {
      if (processor_time(worker) < next_tick) continue;
      next_tick += period;
      // Reading the registers waits until the thread has really stopped.
      CONTEXT now{.ContextFlags = CONTEXT_CONTROL};
      SuspendThread(worker);
      GetThreadContext(worker, &now);
      if (running_watchdog() == &watchdog && watchdog.count_tick()) {
        watchdog.set_interruptible(false);
        SetThreadContext(worker, &registers);
      }
      ResumeThread(worker);
    }
  }
};

bool Watchdog::run(const std::function<void()>& work) {
  JumpTarget target;
  target_ = &target;
  set_interruptible(false);
  Watchdog* const outer = running_watchdog().exchange(this);
  std::thread timer([&] { target.keep_time(*this); });

  // The compiler does not know that the call can return twice, so it must not be inlined.
  const auto volatile call = &JumpTarget::call;
  (target.*call)(work, *this);

  SetEvent(target.is_over);
  timer.join();
  CloseHandle(target.is_over);
  CloseHandle(target.worker);
  running_watchdog() = outer;
  target_ = nullptr;
  return target.has_finished;
}

void Watchdog::abandon() {
  if (target_ == nullptr) return;
  set_interruptible(false);
  RtlRestoreContext(&target_->registers, nullptr);
}

}  // namespace cine::cli
