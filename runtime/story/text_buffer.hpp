#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/format/expressions.hpp"

namespace cine::story {

/// Builds a UTF-8 string in memory that the caller owns, and keeps a NUL after it. What does not
/// fit is cut at a whole code point, and nothing is added after such a cut.
class TextBuffer {
 public:
  /// `memory` has room for `capacity` bytes and the NUL.
  TextBuffer(char* memory, std::size_t capacity) : memory_(memory), capacity_(capacity) {
    memory_[0] = '\0';
  }

  void append(const char* text);
  void append(const char* text, std::size_t size);

  /// Writes a bool as `true` or `false`, and a number with the fewest digits that identify it.
  /// There is no exponent, and no dependence on the locale.
  void append(wire::ValueType type, double number);

  std::uint32_t size() const { return static_cast<std::uint32_t>(size_); }

 private:
  void append_digits(std::uint32_t digits, int exponent);

  char* memory_;
  std::size_t capacity_;
  std::size_t size_ = 0;
};

/// Room for the longest text that an expression can have.
using TextRoom = std::array<char, wire::kMaxTextBytes + 1>;

}  // namespace cine::story
