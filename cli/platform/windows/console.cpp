#include "cli/platform/windows/console.hpp"

#include <array>
#include <windows.h>

namespace cine::cli {
namespace {

struct SavedConsole {
  UINT code_page = GetConsoleOutputCP();
  std::array<HANDLE, 2> screens{GetStdHandle(STD_OUTPUT_HANDLE), GetStdHandle(STD_ERROR_HANDLE)};
  std::array<DWORD, 2> modes{};

  SavedConsole() {
    for (std::size_t index = 0; index < screens.size(); ++index)
      GetConsoleMode(screens[index], &modes[index]);
  }

  void set(UINT page, DWORD added_modes) const {
    SetConsoleOutputCP(page);
    for (std::size_t index = 0; index < screens.size(); ++index)
      SetConsoleMode(screens[index], modes[index] | added_modes);
  }
};

const SavedConsole& saved_console() {
  static const SavedConsole saved;
  return saved;
}

}  // namespace

void set_up_console() {
  saved_console().set(CP_UTF8, ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void restore_console() {
  saved_console().set(saved_console().code_page, 0);
}

}  // namespace cine::cli
