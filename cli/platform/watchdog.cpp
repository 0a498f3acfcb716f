#include "cli/platform/watchdog.hpp"

namespace cine::cli {

void Watchdog::begin_operation() {
  ticks_.store(0, std::memory_order_relaxed);
  set_interruptible(true);
}

bool Watchdog::set_interruptible(bool is_interruptible) {
  const bool was_interruptible = is_interruptible_.load(std::memory_order_relaxed);
  // The fences keep the compiler from moving the caller's work across the change.
  std::atomic_signal_fence(std::memory_order_seq_cst);
  is_interruptible_.store(is_interruptible, std::memory_order_relaxed);
  std::atomic_signal_fence(std::memory_order_seq_cst);
  return was_interruptible;
}

bool Watchdog::count_tick() {
  return is_interruptible_ && ++ticks_ > kTicksPerLimit;
}

}  // namespace cine::cli
