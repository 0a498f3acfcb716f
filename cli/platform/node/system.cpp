#include <algorithm>
#include <csetjmp>
#include <unistd.h>
#include <vector>

#include "cli/platform/keyboard.hpp"
#include "cli/platform/process.hpp"
#include "cli/platform/signals.hpp"
#include "cli/platform/watchdog.hpp"

// What WebAssembly cannot do for itself, it asks of Node. These functions are in imports.js.
extern "C" {
void node_own_path(const char* path, char* result, std::size_t capacity);
bool node_is_tty(int descriptor);
bool node_is_running(std::int32_t process);
bool node_wait_for_input(double milliseconds);
void node_sleep(double milliseconds);
void node_set_raw_mode(bool is_raw);
void node_defer_stop(bool defers);
void node_remove_when_stopped(const char* path);
}

namespace cine::cli {

std::string own_path(const std::string& path) {
  std::vector<char> result(path.size() + 8);
  node_own_path(path.c_str(), result.data(), result.size());
  return result.data();
}

void set_up_streams() {}

bool is_tty(std::FILE* stream) {
  return node_is_tty(fileno(stream));
}

bool is_process_running(std::int32_t id) {
  return node_is_running(id);
}

bool wait_for_input(std::chrono::milliseconds timeout) {
  return node_wait_for_input(static_cast<double>(timeout.count()));
}

std::size_t read_input(std::span<char> buffer) {
  return static_cast<std::size_t>(
      std::max<ssize_t>(read(STDIN_FILENO, buffer.data(), buffer.size()), 0));
}

void sleep_for(std::chrono::milliseconds time) {
  node_sleep(static_cast<double>(time.count()));
}

Keyboard::Keyboard() {
  node_set_raw_mode(true);
}

Keyboard::~Keyboard() {
  node_set_raw_mode(false);
}

void set_up_signals() {}

DeferredStop::DeferredStop() {
  node_defer_stop(true);
}

DeferredStop::~DeferredStop() {
  node_defer_stop(false);
}

void remove_when_stopped(const std::string& path) {
  node_remove_when_stopped(path.c_str());
}

struct Watchdog::JumpTarget {
  std::jmp_buf registers;
};

bool Watchdog::run(const std::function<void()>& work) {
  JumpTarget target{};
  target_ = &target;
  volatile bool has_finished = false;
  if (setjmp(target.registers) == 0) {  // NOLINT(cert-err52-cpp)
    work();
    has_finished = true;
  }
  target_ = nullptr;
  return has_finished;
}

void Watchdog::abandon() {
  if (target_ != nullptr) std::longjmp(target_->registers, 1);  // NOLINT(cert-err52-cpp)
}

}  // namespace cine::cli
