#pragma once

#include <chrono>
#include <cstdint>

namespace cine::cli {

/// Whether a process with this id, which must be positive, exists.
bool is_process_running(std::int32_t id);

/// Waits until standard input has bytes or has ended. Returns false if the time runs out first.
bool wait_for_input(std::chrono::milliseconds timeout);

}  // namespace cine::cli
