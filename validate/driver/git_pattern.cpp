#include "validate/driver/git_pattern.hpp"

#include <algorithm>
#include <array>

#include "compiler/base/wildcards.hpp"

namespace cine::driver {
namespace {

using ByteSet = std::bitset<256>;

struct CharacterClass {
  std::string_view name;
  std::string_view ranges;  ///< Pairs of a first and a last byte.
};

constexpr auto kCharacterClasses = std::to_array<CharacterClass>({
    {"alnum", "09AZaz"},
    {"alpha", "AZaz"},
    {"blank", "  \t\t"},
    {"cntrl", "\x01\x1F\x7F\x7F"},
    {"digit", "09"},
    {"graph", "!~"},
    {"lower", "az"},
    {"print", " ~"},
    {"punct", "!/:@[`{~"},
    {"space", "  \t\n\r\r"},
    {"upper", "AZ"},
    {"xdigit", "09AFaf"},
});

ByteSet byte_range(char first, char last) {
  ByteSet bytes;
  for (std::size_t byte = static_cast<unsigned char>(first);
       byte <= static_cast<unsigned char>(last); ++byte) {
    bytes.set(byte);
  }
  return bytes;
}

bool take_prefix(std::string_view& rest, std::string_view prefix) {
  if (!rest.starts_with(prefix)) return false;
  rest.remove_prefix(prefix.size());
  return true;
}

/// Takes one byte, which a backslash may escape. Returns none at the end of the pattern.
std::optional<char> take_literal(std::string_view& rest) {
  take_prefix(rest, "\\");
  if (rest.empty()) return {};
  const char byte = rest.front();
  rest.remove_prefix(1);
  return byte;
}

/// Takes the `[:name:]` that `rest` begins with, and returns the name.
std::optional<std::string_view> take_class_name(std::string_view& rest) {
  const std::size_t close = rest.starts_with("[:") ? rest.find(']') : kNowhere;
  if (close == kNowhere || close < 3 || rest[close - 1] != ':') return {};
  const std::string_view name = rest.substr(2, close - 3);
  rest.remove_prefix(close + 1);
  return name;
}

/// Takes a class, a range or a byte from within brackets. Returns none if it is malformed.
std::optional<ByteSet> take_set_member(std::string_view& rest) {
  if (const std::optional<std::string_view> name = take_class_name(rest)) {
    const auto found = std::ranges::find(kCharacterClasses, *name, &CharacterClass::name);
    if (found == kCharacterClasses.end()) return {};
    ByteSet bytes;
    for (std::size_t at = 0; at < found->ranges.size(); at += 2)
      bytes |= byte_range(found->ranges[at], found->ranges[at + 1]);
    return bytes;
  }
  const std::optional<char> first = take_literal(rest);
  const bool is_range = !rest.starts_with("-]") && take_prefix(rest, "-");
  const std::optional<char> last = is_range ? take_literal(rest) : first;
  if (!first || !last) return {};
  // Git matches the first byte of a range even if the range runs backwards.
  return byte_range(*first, *first) | byte_range(*first, *last);
}

/// Takes the rest of a set after its `[`. Its first member may be a `]`.
std::optional<ByteSet> take_set(std::string_view& rest) {
  const bool is_negated = take_prefix(rest, "!") || take_prefix(rest, "^");
  ByteSet bytes;
  do {
    const std::optional<ByteSet> member = take_set_member(rest);
    if (!member) return {};
    bytes |= *member;
  } while (!take_prefix(rest, "]"));
  return is_negated ? ~bytes : bytes;
}

std::optional<GitPattern::Element> take_element(std::string_view& rest) {
  if (take_prefix(rest, "*")) return {{.is_star = true}};
  if (take_prefix(rest, "?")) return {{.bytes = ~ByteSet()}};
  if (take_prefix(rest, "[")) {
    const std::optional<ByteSet> bytes = take_set(rest);
    return bytes ? std::optional(GitPattern::Element{.bytes = *bytes}) : std::nullopt;
  }
  const std::optional<char> byte = take_literal(rest);
  if (!byte) return {};
  return {{.bytes = byte_range(*byte, *byte)}};
}

/// Splits a pattern at its slashes. Returns no components if it is malformed.
std::vector<GitPattern::Component> parse_components(std::string_view rest, bool is_anchored) {
  std::vector<GitPattern::Component> components;
  for (;;) {
    std::vector<GitPattern::Element> elements;
    while (!rest.empty() && !rest.starts_with('/') && !rest.starts_with("\\/")) {
      const std::optional<GitPattern::Element> element = take_element(rest);
      if (!element) return {};
      elements.push_back(*element);
    }
    const bool is_any_depth = is_anchored && elements.size() > 1 &&
                              std::ranges::all_of(elements, &GitPattern::Element::is_star);
    // Only `**/` may match no name at all: `a/**` is what is inside `a`, and not `a` itself.
    if (!is_any_depth || !rest.starts_with('/')) components.push_back({false, std::move(elements)});
    if (is_any_depth) components.push_back({.is_any_depth = true});
    if (!take_literal(rest)) return components;
  }
}

/// Removes the spaces at the end, but not one that a backslash escapes.
std::string_view without_trailing_spaces(std::string_view line) {
  std::size_t end = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == ' ') continue;
    if (line[at] == '\\') ++at;
    end = at + 1;
  }
  return line.substr(0, end);
}

bool matches_name(std::span<const GitPattern::Element> elements, std::string_view name) {
  return match_with_stars(
      elements.size(), name.size(), [&](std::size_t at) { return elements[at].is_star; },
      [&](std::size_t& in_pattern, std::size_t& in_name) {
        return elements[in_pattern++].bytes[static_cast<unsigned char>(name[in_name++])];
      });
}

}  // namespace

std::optional<GitPattern> GitPattern::parse(std::string_view line) {
  if (line.starts_with('#')) return {};
  if (line.ends_with('\r')) line.remove_suffix(1);
  line = without_trailing_spaces(line.substr(0, line.find('\0')));
  GitPattern pattern{.is_negated = take_prefix(line, "!"), .is_for_folders = line.ends_with('/')};
  if (pattern.is_for_folders) line.remove_suffix(1);
  pattern.is_anchored = line.find('/') != kNowhere;
  take_prefix(line, "/");
  pattern.components = parse_components(line, pattern.is_anchored);
  if (line.empty() || pattern.components.empty()) return {};
  return pattern;
}

bool GitPattern::matches(std::span<const std::string_view> path, bool is_folder) const {
  if (is_for_folders && !is_folder) return false;
  if (!is_anchored) return matches_name(components.front().elements, path.back());
  return match_with_stars(
      components.size(), path.size(), [&](std::size_t at) { return components[at].is_any_depth; },
      [&](std::size_t& in_pattern, std::size_t& in_path) {
        return matches_name(components[in_pattern++].elements, path[in_path++]);
      });
}

}  // namespace cine::driver
