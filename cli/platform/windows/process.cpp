#include "cli/platform/process.hpp"

#include <cstdlib>
#include <fcntl.h>
#include <io.h>
#include <optional>
#include <windows.h>

#include "cli/platform/windows/console.hpp"
#include "compiler/base/paths.hpp"

namespace cine::cli {
namespace {

/// Whether standard input has bytes or has ended. Only a pipe can tell.
std::optional<bool> has_input() {
  DWORD waiting = 0;
  if (PeekNamedPipe(GetStdHandle(STD_INPUT_HANDLE), nullptr, 0, nullptr, &waiting, nullptr) != 0)
    return waiting > 0;
  return GetLastError() == ERROR_BROKEN_PIPE ? std::optional(true) : std::nullopt;
}

}  // namespace

std::string own_path(const std::string& path) {
  return paths::with_forward_slashes(path);
}

void set_up_streams() {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // The C library would write to a console a byte at a time, which takes characters apart.
  for (std::FILE* stream : {stdout, stderr})
    static_cast<void>(std::setvbuf(stream, nullptr, _IOFBF, 1U << 17U));
  set_up_console();
  static_cast<void>(std::atexit(restore_console));
}

/// `_isatty` is true of `NUL` too.
bool is_tty(std::FILE* stream) {
  const DWORD output = stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE;
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(stream == stdin ? STD_INPUT_HANDLE : output), &mode) != 0;
}

bool is_process_running(std::int32_t id) {
  HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(id));
  if (process == nullptr) return GetLastError() == ERROR_ACCESS_DENIED;
  const bool is_running = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
  CloseHandle(process);
  return is_running;
}

/// Windows cannot wait on an anonymous pipe, so this polls. For other input, the read waits.
bool wait_for_input(std::chrono::milliseconds timeout) {
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  while (!has_input().value_or(timeout.count() > 0)) {
    if (std::chrono::steady_clock::now() >= deadline) return false;
    Sleep(5);
  }
  return true;
}

std::size_t read_input(std::span<char> buffer) {
  const int count = _read(_fileno(stdin), buffer.data(), static_cast<unsigned>(buffer.size()));
  return count > 0 ? static_cast<std::size_t>(count) : 0;
}

void sleep_for(std::chrono::milliseconds time) {
  Sleep(static_cast<DWORD>(time.count()));
}

}  // namespace cine::cli
