#include "runtime/story/text_buffer.hpp"

#include <cmath>
#include <cstring>

#include "runtime/story/arithmetic.hpp"

namespace cine::story {
namespace {

/// Multiplies by a power of ten. It avoids `pow`, whose last bit differs between platforms.
double shifted(double number, int exponent) {
  double power = 1;
  for (int step = 0; step < std::max(exponent, -exponent); ++step) power *= 10;
  return exponent >= 0 ? number * power : number / power;
}

/// A half goes to the even neighbour, as it does in the formatters of C++ and C#.
std::uint32_t nearest_whole(double number) {
  const auto whole = static_cast<std::uint32_t>(number);
  const double fraction = number - whole;
  return fraction > 0.5 || (fraction == 0.5 && whole % 2 == 1) ? whole + 1 : whole;
}

struct Decimal {
  std::uint32_t digits = 0;
  int exponent = 0;
};

/// The shortest decimal that reads back as this positive float. Nine digits are always enough.
Decimal shortest_decimal(double number) {
  constexpr int kMostDigits = 9;
  constexpr double kFloatOverflow = 0x1.FFFFFFp127;  // Anything less rounds to a finite float.
  int leading = 0;
  while (shifted(number, -leading) >= 10) ++leading;
  while (shifted(number, -leading) < 1) --leading;
  Decimal decimal;
  for (int count = 1; count <= kMostDigits; ++count) {
    decimal.exponent = leading - count + 1;
    decimal.digits = nearest_whole(shifted(number, -decimal.exponent));
    const double read_back = shifted(decimal.digits, decimal.exponent);
    if (read_back < kFloatOverflow && convert(wire::ValueType::Number, read_back) == number) break;
  }
  for (; decimal.digits % 10 == 0; decimal.digits /= 10) ++decimal.exponent;
  return decimal;
}

}  // namespace

void TextBuffer::append(const char* text) {
  append(text, std::strlen(text));
}

void TextBuffer::append(const char* text, std::size_t size) {
  if (size > capacity_ - size_) {
    size = capacity_ - size_;
    while (size > 0 && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80) --size;
    capacity_ = size_ + size;
  }
  // A host may set a variable to the tail of its own text.
  std::memmove(memory_ + size_, text, size);
  size_ += size;
  memory_[size_] = '\0';
}

void TextBuffer::append(wire::ValueType type, double number) {
  if (type == wire::ValueType::Bool) return append(number != 0 ? "true" : "false");
  number = convert(type, number);
  if (number < 0) append("-");
  if (type == wire::ValueType::Int || number == 0)
    return append_digits(static_cast<std::uint32_t>(std::abs(number)), 0);
  const Decimal decimal = shortest_decimal(std::abs(number));
  append_digits(decimal.digits, decimal.exponent);
}

/// Writes `digits` times ten to the `exponent`.
void TextBuffer::append_digits(std::uint32_t digits, int exponent) {
  std::array<char, 10> reversed{};
  int count = 0;
  for (; digits > 0; digits /= 10) reversed[count++] = static_cast<char>('0' + digits % 10);
  for (int place = std::max(count + exponent - 1, 0); place >= std::min(exponent, 0); --place) {
    const int index = place - exponent;
    if (place == -1) append(".");
    append(index >= 0 && index < count ? &reversed[index] : "0", 1);
  }
}

}  // namespace cine::story
