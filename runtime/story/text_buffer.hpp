#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/format/expressions.hpp"

namespace cine::story {

/// A way to write a number with a fixed count of decimals.
struct NumberFormat {
  static constexpr int kMostDigits = 15;

  int decimals = 0;
  int whole_digits = 1;  ///< Zeros are put in front until there are this many.
  bool groups_thousands = false;

  /// Expressions hold a format as this number.
  constexpr std::int32_t code() const {
    return decimals + 16 * whole_digits + (groups_thousands ? 256 : 0);
  }
  static constexpr NumberFormat of_code(std::int32_t code) {
    return {code & 15, (code >> 4) & 15, (code & 256) != 0};
  }
};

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

  /// A half is rounded away from zero.
  void append(double number, NumberFormat format);

  std::uint32_t size() const { return static_cast<std::uint32_t>(size_); }

 private:
  void append_digits(std::uint32_t digits, int exponent);

  char* memory_;
  std::size_t capacity_;
  std::size_t size_ = 0;
};

/// Reads digits with an optional sign and point, and spaces around them. Anything else gives 0.
double parse_number(const char* text);

/// Room for the longest text that an expression can have.
using TextRoom = std::array<char, wire::kMaxTextBytes + 1>;

}  // namespace cine::story
