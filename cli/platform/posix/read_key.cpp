#include "cli/platform/keyboard.hpp"
#include "cli/platform/process.hpp"

namespace cine::cli {

std::optional<char> Keyboard::read(std::chrono::milliseconds timeout) {
  if (!has_ended_ && !wait_for_input(timeout)) return {};
  char key = 0;
  has_ended_ = has_ended_ || read_input({&key, 1}) == 0;
  return has_ended_ ? kEndOfInput : key;
}

}  // namespace cine::cli
