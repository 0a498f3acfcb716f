#include "compiler/syntax/yaml_input.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <unordered_set>

#include "compiler/base/ascii.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/syntax/tree_builder.hpp"
#include "compiler/syntax/yaml_tabs.hpp"

namespace cine::syntax {
namespace {

/// The characters that can be masked. The ASCII ones are masked only in some places.
constexpr auto kMaskable = std::to_array<std::string_view>(
    {"\\", ":", "?", "\xC2\x85", "\xE2\x80\xA8", "\xE2\x80\xA9", "\xEF\xBF\xBE", "\xEF\xBF\xBF"});
constexpr std::size_t kBackslash = 0;
constexpr std::size_t kFirstAlwaysMasked = 3;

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

/// Whether the `:` or `?` at `at` would be the first character of unquoted text within brackets.
bool may_begin_text(std::string_view text, std::size_t at) {
  if (at == 0 || at + 1 == text.size() || is_ascii_space(text[at + 1])) return false;
  if (text[at] == ':' && std::string_view(",[]{}").find(text[at + 1]) != kNowhere) return false;
  if (std::string_view(" \t\n[{,:").find(text[at - 1]) == kNowhere) return false;
  // After a quoted or bracketed key, a colon needs no space to begin the value.
  const std::size_t before = text.find_last_not_of(" \t\r\n", at - 1);
  return before == kNowhere || std::string_view("\"']}").find(text[before]) == kNowhere;
}

/// The offsets of the characters to mask, in order.
std::vector<std::size_t> find_masked(std::string_view text) {
  std::vector<std::size_t> offsets;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == ':' || text[at] == '?') {
      if (may_begin_text(text, at)) offsets.push_back(at);
    } else if (text[at] == '\\') {
      if (escaped_pair(text.substr(at), "\\")) offsets.insert(offsets.end(), {at, at + 6});
      if (text.substr(at).starts_with("\\\\")) ++at;
    } else if (static_cast<unsigned char>(text[at]) >= 0xC2) {
      for (const std::string_view character : std::span(kMaskable).subspan(kFirstAlwaysMasked)) {
        if (text.substr(at).starts_with(character)) offsets.push_back(at);
      }
    }
  }
  return offsets;
}

/// Chooses characters that the text has neither as they are nor as escapes. They lie beyond U+FFFF,
/// where the only escape that libyaml resolves is `\U`.
std::vector<std::string> choose_placeholders(std::string_view text) {
  std::unordered_set<char32_t> used;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (static_cast<unsigned char>(text[at]) >= 0xF0) used.insert(code_point_at(text, at).value);
    if (!text.substr(at).starts_with("\\U")) continue;
    const std::string_view digits = text.substr(at + 2, 8);
    std::uint32_t escaped = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), escaped, 16);
    used.insert(escaped);
  }
  std::vector<std::string> placeholders;
  for (char32_t point = 0x10FFFD; point > 0xFFFF; --point) {
    if (!used.contains(point)) append_utf8(placeholders.emplace_back(), point);
    if (placeholders.size() == kMaskable.size()) return placeholders;
  }
  throw SyntaxError{{}, "this file has more than a million different characters", "", true};
}

/// The index of the one among `prefixes` that `text` begins with, or their count.
template <class Prefixes>
std::size_t find_prefix(const Prefixes& prefixes, std::string_view text) {
  const auto begins_text = [&](std::string_view prefix) { return text.starts_with(prefix); };
  return static_cast<std::size_t>(std::ranges::find_if(prefixes, begins_text) - prefixes.begin());
}

}  // namespace

YamlInput::YamlInput(std::string_view original) : original_(original), cursor_(original) {
  mask_characters();
  if (original.find('\t') == kNowhere) return;
  MaskedTabs tabs = mask_tabs(text());
  masked_ = std::move(tabs.text);
  insertions_ = std::move(tabs.insertions);
}

void YamlInput::mask_characters() {
  const std::vector<std::size_t> offsets = find_masked(original_);
  if (offsets.empty()) return;
  placeholders_ = choose_placeholders(original_);
  std::size_t copied = 0;
  for (const std::size_t offset : offsets) {
    const std::size_t which = find_prefix(kMaskable, original_.substr(offset));
    masked_.append(original_.substr(copied, offset - copied)).append(placeholders_[which]);
    copied = offset + kMaskable[which].size();
  }
  masked_.append(original_.substr(copied));
}

std::size_t YamlInput::offset_of(std::size_t index) {
  const auto inserted = std::ranges::lower_bound(insertions_, index) - insertions_.begin();
  return cursor_.offset_of(index - static_cast<std::size_t>(inserted));
}

std::string YamlInput::unmask(std::string_view scalar, bool double_quoted) const {
  const std::string_view backslash = placeholders_[kBackslash];
  std::string real;
  while (!scalar.empty()) {
    const std::size_t which = find_prefix(placeholders_, scalar);
    std::size_t taken = std::max<std::size_t>(ascii_prefix(scalar), 1);
    if (which == placeholders_.size()) {
      real += scalar.substr(0, taken);
    } else if (const auto pair = escaped_pair(scalar, backslash); pair && double_quoted) {
      append_utf8(real, *pair);
      taken = 2 * (backslash.size() + 5);
    } else {
      real += kMaskable[which];
      taken = placeholders_[which].size();
    }
    scalar.remove_prefix(taken);
  }
  return real;
}

}  // namespace cine::syntax
