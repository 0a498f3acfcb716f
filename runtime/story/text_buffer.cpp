#include "runtime/story/text_buffer.hpp"

#include <cmath>
#include <cstring>

#include "runtime/story/arithmetic.hpp"

namespace cine::story {
namespace {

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

void TextBuffer::append(double number, NumberFormat format) {
  const double scaled = std::round(shifted(std::abs(number), format.decimals));
  if (scaled >= 1e18) return append(wire::ValueType::Number, number);
  if (number < 0 && scaled > 0) append("-");
  std::array<char, 32> reversed{};
  int count = 0;
  for (auto digits = static_cast<std::uint64_t>(scaled);
       digits > 0 || count < format.decimals + format.whole_digits; digits /= 10)
    reversed[count++] = static_cast<char>('0' + digits % 10);
  while (count-- > 0) {
    const int place = count - format.decimals;
    if (place == -1) append(".");
    append(&reversed[count], 1);
    if (format.groups_thousands && place > 0 && place % 3 == 0) append(",");
  }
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

double parse_number(const char* text) {
  while (*text == ' ') ++text;
  const double sign = *text == '-' ? -1 : 1;
  if (*text == '-' || *text == '+') ++text;
  double digits = 0;
  int decimals = 0;
  bool has_point = false;
  for (; (*text >= '0' && *text <= '9') || (*text == '.' && !has_point); ++text) {
    if (*text != '.') digits = digits * 10 + (*text - '0');
    if (has_point) ++decimals;
    has_point = has_point || *text == '.';
  }
  while (*text == ' ') ++text;
  return *text == '\0' ? sign * shifted(digits, -decimals) : 0;
}

}  // namespace cine::story
