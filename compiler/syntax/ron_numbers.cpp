#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/core.h>

#include "compiler/base/ascii.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/syntax/ron_literals.hpp"

namespace cine::syntax::ron {
namespace {

struct IntegerType {
  std::string_view suffix;
  int bits;  ///< How many bits its magnitude has.
};

constexpr std::array<IntegerType, 10> kIntegerTypes{{{"i8", 7},
                                                     {"i16", 15},
                                                     {"i32", 31},
                                                     {"i64", 63},
                                                     {"i128", 127},
                                                     {"u8", 8},
                                                     {"u16", 16},
                                                     {"u32", 32},
                                                     {"u64", 64},
                                                     {"u128", 128}}};

bool is_float_suffix(std::string_view suffix) {
  return suffix.empty() || suffix == "f32" || suffix == "f64";
}

bool is_special_float(std::string_view word) {
  return (word.starts_with("inf") || word.starts_with("NaN")) && is_float_suffix(word.substr(3));
}

int digit_value(char character) {
  const auto lowered = static_cast<char>(character | 0x20);
  if (is_digit(character)) return character - '0';
  return lowered >= 'a' && lowered <= 'f' ? lowered - 'a' + 10 : 16;
}

/// An integer's magnitude in 32-bit limbs, the lowest first. The last only shows overflow.
class Magnitude {
 public:
  Magnitude(std::string_view digits, unsigned base) {
    for (const char digit : digits) {
      if (digit == '_' || limbs_.back() != 0) continue;
      auto carry = static_cast<std::uint64_t>(digit_value(digit));
      for (std::uint32_t& limb : limbs_) {
        carry += std::uint64_t{limb} * base;
        limb = static_cast<std::uint32_t>(carry);
        carry >>= 32U;
      }
    }
  }

  /// Whether it is below 2^bits, or with `inclusive` at most that.
  bool fits(int bits, bool inclusive) const {
    std::array<std::uint32_t, 5> bound{};
    bound[static_cast<std::size_t>(bits / 32)] = 1U << static_cast<unsigned>(bits % 32);
    return std::lexicographical_compare(limbs_.rbegin(), limbs_.rend(), bound.rbegin(),
                                        bound.rend()) ||
           (inclusive && limbs_ == bound);
  }

  double value() const {
    double sum = 0;
    for (std::size_t place = limbs_.size(); place > 0; --place)
      sum = std::ldexp(sum, 32) + limbs_[place - 1];
    return sum;
  }

 private:
  std::array<std::uint32_t, 5> limbs_{};
};

class NumberScanner {
 public:
  NumberScanner(TreeBuilder& builder, std::size_t begin)
      : builder_(builder), text_(builder.source()), begin_(begin), at_(begin) {}

  Node scan() {
    negative_ = peek() == '-';
    if (negative_ || peek() == '+') ++at_;
    const std::string_view word = text_.substr(at_, name_end(text_, at_) - at_);
    if (is_special_float(word)) {
      at_ += word.size();
      return finish(word[0] == 'i' ? "inf" : "nan");
    }
    const std::size_t prefix = peek() == '0' ? std::string_view("box").find(peek(1)) : 3;
    return prefix < 3 ? based(std::array{2U, 8U, 16U}[prefix]) : decimal();
  }

 private:
  char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }

  [[noreturn]] void fail(std::string message, std::string help = {}) const {
    throw SyntaxError{Span::of(begin_, std::max(at_, begin_ + 1)), std::move(message),
                      std::move(help)};
  }

  /// Digits with underscores among and after them; empty unless it begins with a digit.
  std::string_view digits(unsigned base) {
    const std::size_t from = at_;
    while (digit_value(peek()) < static_cast<int>(base) || (at_ > from && peek() == '_')) ++at_;
    return text_.substr(from, at_ - from);
  }

  std::string_view suffix() {
    const std::size_t from = at_;
    while (is_digit(peek())) ++at_;
    at_ = name_end(text_, at_);
    return text_.substr(from, at_ - from);
  }

  void check_integer(const Magnitude& magnitude, std::string_view type_name) const {
    const auto type = std::ranges::find(kIntegerTypes, type_name, &IntegerType::suffix);
    if (type == kIntegerTypes.end()) {
      fail(fmt::format("a number cannot end in {}", quoted(type_name)), "write it without a unit");
    }
    const bool is_signed = type_name[0] == 'i';
    if (!magnitude.fits(negative_ && !is_signed ? 0 : type->bits, negative_ && is_signed)) {
      fail(fmt::format("this number does not fit in {}", quoted(type_name)));
    }
  }

  Node based(unsigned base) {
    at_ += 2;
    const std::string_view written = digits(base);
    if (written.empty()) fail("a digit must follow this prefix");
    const Magnitude magnitude(written, base);
    if (const std::string_view type = suffix(); !type.empty()) check_integer(magnitude, type);
    if (!magnitude.fits(128, false)) fail("this number is too large");
    return finish(fmt::format("{:.0f}", magnitude.value()));
  }

  Node decimal() {
    const std::size_t from = at_;
    const std::string_view whole = digits(10);
    bool has_digits = !whole.empty();
    if (peek() == '.' && peek(1) != '.') {
      ++at_;
      has_digits = !digits(10).empty() || has_digits;
    }
    if (!has_digits) fail("a digit must follow at once");
    if (peek() == 'e' || peek() == 'E') exponent();
    const std::string_view written = text_.substr(from, at_ - from);
    if (const std::string_view type = suffix(); !is_float_suffix(type)) {
      if (written != whole) fail(fmt::format("a fraction cannot end in {}", quoted(type)));
      check_integer(Magnitude(whole, 10), type);
    }
    return finish(written);
  }

  void exponent() {
    ++at_;
    if (peek() == '+' || peek() == '-') ++at_;
    while (peek() == '_') ++at_;
    if (digits(10).empty()) fail("this exponent has no digits");
  }

  Node finish(std::string_view magnitude) {
    std::string plain = negative_ ? "-" : "";
    plain += magnitude;
    std::erase(plain, '_');
    return {.text = builder_.keep(plain, begin_),
            .span = Span::of(begin_, at_),
            .shape = Shape::Number};
  }

  TreeBuilder& builder_;
  std::string_view text_;
  std::size_t begin_;
  std::size_t at_;
  bool negative_ = false;
};

}  // namespace

bool begins_number(std::string_view text, std::size_t at) {
  if (at >= text.size()) return false;
  const char first = text[at];
  if (first == '.') return at + 1 < text.size() && is_digit(text[at + 1]);
  if (first == 'i' || first == 'N')
    return is_special_float(text.substr(at, name_end(text, at) - at));
  return is_digit(first) || first == '+' || first == '-';
}

Node scan_number(TreeBuilder& builder, std::size_t at) {
  return NumberScanner(builder, at).scan();
}

}  // namespace cine::syntax::ron
