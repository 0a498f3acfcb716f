#include "cli/platform/signals.hpp"

#include <atomic>
#include <filesystem>
#include <windows.h>

#include "cli/platform/windows/console.hpp"
#include "compiler/base/disk.hpp"

namespace cine::cli {
namespace {

struct StopState {
  SRWLOCK lock = SRWLOCK_INIT;  ///< Each `DeferredStop` shares it, and a stop takes it for good.
  std::atomic<const char*> path_to_remove = nullptr;
};

StopState& stop_state() {
  static constinit StopState state;
  return state;
}

/// It runs on a thread of its own. Windows ends the program once it returns false.
BOOL WINAPI on_stop(DWORD /*event*/) {
  AcquireSRWLockExclusive(&stop_state().lock);
  std::error_code missing;
  if (const char* path = stop_state().path_to_remove)
    std::filesystem::remove(disk_path(path), missing);
  restore_console();
  return FALSE;
}

}  // namespace

void set_up_signals() {
  SetConsoleCtrlHandler(on_stop, TRUE);
}

DeferredStop::DeferredStop() {
  AcquireSRWLockShared(&stop_state().lock);
}

DeferredStop::~DeferredStop() {
  ReleaseSRWLockShared(&stop_state().lock);
}

void remove_when_stopped(const std::string& path) {
  static std::string kept;
  kept = path;
  stop_state().path_to_remove = kept.c_str();
}

}  // namespace cine::cli
