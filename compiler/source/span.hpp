#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace cine {

/// Byte offsets into a source file's text; the end is excluded.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  /// Sources are far smaller than 4 GiB, so offsets always fit.
  static constexpr Span of(std::size_t begin, std::size_t end) {
    return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
  }

  constexpr std::uint32_t size() const { return end - begin; }
  constexpr bool operator==(const Span&) const = default;
};

/// The part of a text that a span covers.
constexpr std::string_view spelling_in(std::string_view text, Span span) {
  return text.substr(span.begin, span.size());
}

/// The span that `part` has in `text`, of which it must be a view.
constexpr Span span_within(std::string_view text, std::string_view part) {
  const auto begin = static_cast<std::size_t>(part.data() - text.data());
  return Span::of(begin, begin + part.size());
}

}  // namespace cine
