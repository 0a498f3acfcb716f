#include "compiler/syntax/yaml_input.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/source/span.hpp"

namespace cine::syntax {
namespace {

// The stand-ins are noncharacters, which Unicode sets aside for just such use.
constexpr std::string_view kStandInPrefix = "\xEF\xB7";
constexpr std::string_view kBackslash = "\uFDD0";

struct Mask {
  std::string_view real;
  std::string_view stand_in;
};

constexpr std::array<Mask, 3> kLineBreaks{
    {{"\xC2\x85", "\uFDD1"}, {"\xE2\x80\xA8", "\uFDD2"}, {"\xE2\x80\xA9", "\uFDD3"}}};

/// The ten bits of a surrogate written as `u` and four hex digits, if it is of the half `base`.
std::optional<std::uint32_t> surrogate(std::string_view text, std::uint32_t base) {
  std::uint32_t unit = 0;
  if (text.size() < 5 || text[0] != 'u') return {};
  std::from_chars(text.data() + 1, text.data() + 5, unit, 16);
  if (unit < base || unit >= base + 0x400) return {};
  return unit - base;
}

/// The character that `text` begins by escaping as a pair, with `backslash` before each half.
std::optional<char32_t> escaped_pair(std::string_view text, std::string_view backslash) {
  const std::size_t half = backslash.size() + 5;
  if (text.size() < 2 * half || !text.starts_with(backslash)) return {};
  if (!text.substr(half).starts_with(backslash)) return {};
  const auto high = surrogate(text.substr(backslash.size()), 0xD800);
  const auto low = surrogate(text.substr(half + backslash.size()), 0xDC00);
  if (!high || !low) return {};
  return 0x10000 + (*high << 10U) + *low;
}

bool is_continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80;
}

}  // namespace

YamlInput::YamlInput(std::string_view original) : original_(original) {
  if (original.find('\t') != kNowhere) mask_tabs();
  bool wanted = original.find("\\ud") != kNowhere || original.find("\\uD") != kNowhere;
  if (!is_ascii(original)) {
    for (const Mask& mask : kLineBreaks) wanted = wanted || original.find(mask.real) != kNowhere;
    for (const char last : {'\x90', '\x91', '\x92', '\x93'}) {
      wanted = wanted && original.find(std::string(kStandInPrefix) + last) == kNowhere;
    }
  }
  if (wanted) mask_characters();
}

void YamlInput::mask_tabs() {
  masked_ = original_;
  for (std::size_t line = 0; line < masked_.size();) {
    const std::size_t first = std::min(masked_.find_first_not_of(" \t", line), masked_.size());
    const char begins = masked_[first];
    if (begins == '\0' || begins == '\r' || begins == '\n' || begins == '#') {
      std::fill_n(&masked_[line], first - line, ' ');
    }
    line = std::min(masked_.find('\n', first), masked_.size()) + 1;
  }
}

void YamlInput::mask_characters() {
  std::string masked;
  for (std::string_view rest = text(); !rest.empty();) {
    const auto* mask = std::ranges::find_if(
        kLineBreaks, [&](const Mask& each) { return rest.starts_with(each.real); });
    std::size_t taken = rest.starts_with("\\\\") ? 2 : 1;
    if (mask != kLineBreaks.end()) {
      masked += mask->stand_in;
      taken = mask->real.size();
    } else if (escaped_pair(rest, "\\")) {
      masked.append(kBackslash).append(rest.substr(1, 5));
      masked.append(kBackslash).append(rest.substr(7, 5));
      taken = 12;
    } else {
      masked += rest.substr(0, taken);
    }
    rest.remove_prefix(taken);
  }
  masked_ = std::move(masked);
  has_stand_ins_ = true;
}

std::size_t YamlInput::offset_of(std::size_t index) {
  // Within a run of ASCII, characters are bytes.
  if (index >= cursor_index_ && index - cursor_index_ <= ascii_ahead_)
    return cursor_offset_ + (index - cursor_index_);
  if (index > cursor_index_) {
    cursor_index_ += ascii_ahead_;
    cursor_offset_ += ascii_ahead_;
  }
  for (; cursor_index_ < index && cursor_offset_ < original_.size(); ++cursor_index_) {
    ++cursor_offset_;
    while (cursor_offset_ < original_.size() && is_continuation(original_[cursor_offset_])) {
      ++cursor_offset_;
    }
  }
  for (; cursor_index_ > index; --cursor_index_) {
    --cursor_offset_;
    while (is_continuation(original_[cursor_offset_])) --cursor_offset_;
  }
  constexpr std::size_t kLookAhead = 1024;
  ascii_ahead_ = ascii_prefix(original_.substr(cursor_offset_, kLookAhead));
  return cursor_offset_;
}

std::string YamlInput::unmask(std::string_view scalar, bool double_quoted) const {
  std::string real;
  while (!scalar.empty()) {
    const auto* mask = std::ranges::find_if(
        kLineBreaks, [&](const Mask& each) { return scalar.starts_with(each.stand_in); });
    const std::optional<char32_t> pair = escaped_pair(scalar, kBackslash);
    std::size_t taken = kBackslash.size();
    if (mask != kLineBreaks.end()) {
      real += mask->real;
    } else if (pair && double_quoted) {
      append_utf8(real, *pair);
      taken = 2 * (kBackslash.size() + 5);
    } else if (scalar.starts_with(kBackslash)) {
      real += '\\';
    } else {
      real += scalar[0];
      taken = 1;
    }
    scalar.remove_prefix(taken);
  }
  return real;
}

}  // namespace cine::syntax
