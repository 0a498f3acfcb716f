#pragma once

#include <cstddef>
#include <cstdint>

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

}  // namespace cine
