#pragma once

#include <chrono>
#include <optional>

#include "cli/platform/terminal.hpp"

namespace cine::cli {

/// Single key presses from the terminal, unechoed. The terminal is put back as it was when this
/// object goes, and also if a signal ends or suspends the program. Only one may exist at a time.
class Keyboard {
 public:
  static constexpr char kEndOfInput = 4;

  /// Whether standard input is a terminal.
  static bool is_available() { return is_terminal(stdin); }

  Keyboard();
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;
  ~Keyboard();

  /// Waits for a key, but no longer than `timeout`.
  std::optional<char> read(std::chrono::milliseconds timeout);

 private:
  bool has_ended_ = false;
};

}  // namespace cine::cli
