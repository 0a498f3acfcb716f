#include "cli/platform/keyboard.hpp"

#include <windows.h>

// Key events are read as they are, so the console's mode need not change.

namespace cine::cli {

Keyboard::Keyboard() = default;

Keyboard::~Keyboard() {
  FlushConsoleInputBuffer(GetStdHandle(STD_INPUT_HANDLE));
}

std::optional<char> Keyboard::read(std::chrono::milliseconds timeout) {
  HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  if (!has_ended_ &&
      WaitForSingleObject(input, static_cast<DWORD>(timeout.count())) == WAIT_TIMEOUT)
    return {};
  INPUT_RECORD record{};
  DWORD count = 0;
  has_ended_ = has_ended_ || ReadConsoleInputA(input, &record, 1, &count) == 0;
  if (has_ended_) return kEndOfInput;
  const KEY_EVENT_RECORD& key = record.Event.KeyEvent;
  if (record.EventType != KEY_EVENT || key.bKeyDown == 0 || key.uChar.AsciiChar == 0) return {};
  return key.uChar.AsciiChar == '\r' ? '\n' : key.uChar.AsciiChar;
}

}  // namespace cine::cli
