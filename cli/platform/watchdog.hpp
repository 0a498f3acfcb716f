#pragma once

#include <atomic>
#include <chrono>
#include <functional>

namespace cine::cli {

/// Abandons work that is stuck in one operation which cannot be asked to stop.
///
/// Abandoning jumps straight out of `run`, and runs no destructors. The work must therefore be
/// interruptible only while it is computing, with no lock or resource held by any of its frames,
/// and whatever it was changing must never be read again. Only one thread at a time may use these.
/// WebAssembly cannot be interrupted, so there only `abandon` ends the work.
class Watchdog {
 public:
  /// `limit` is the processor time that one operation may take.
  explicit Watchdog(std::chrono::milliseconds limit) : limit_(limit) {}

  /// Returns false if `work` was abandoned. It starts as not interruptible, and may not throw. It
  /// may run another watchdog, but not this one.
  bool run(const std::function<void()>& work);

  /// Makes the work interruptible, with the whole of the limit ahead of it.
  void begin_operation();

  /// Returns whether the work was interruptible before.
  bool set_interruptible(bool is_interruptible);

  /// Abandons the work at once. It returns only if it is called outside `run`.
  void abandon();

 private:
  struct JumpTarget;

  static constexpr int kTicksPerLimit = 8;

  /// Counts a tick of the timer, and returns whether the work must now be abandoned.
  bool count_tick();

  std::chrono::milliseconds limit_;
  JumpTarget* target_ = nullptr;
  std::atomic<bool> is_interruptible_ = false;
  std::atomic<int> ticks_ = 0;  ///< How often the timer has fired during this operation.
};

}  // namespace cine::cli
