#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace cine::lsp {

/// What the protocol's columns count.
enum class ColumnUnit : std::uint8_t { Utf8, Utf16, Utf32 };

/// The line and the character both count from 0.
struct ProtocolPosition {
  std::size_t line = 0;
  std::size_t character = 0;
};

/// Converts between the protocol's positions and offsets in a text, which must outlive it.
class PositionIndex {
 public:
  /// Offsets count from `origin` bytes into the text, which is past any byte order mark.
  PositionIndex(std::string_view text, ColumnUnit unit, std::size_t origin = 0);

  ProtocolPosition position(std::size_t offset) const;

  /// A position past the end of its line or of the text is at that end, and one inside a character
  /// is before it.
  std::size_t offset(ProtocolPosition position) const;

 private:
  /// Units are counted ahead for blocks of this size, so that one huge line stays cheap.
  static constexpr std::size_t kBlock = 256;

  std::size_t units_in(std::string_view bytes) const;
  std::size_t units_before(std::size_t at) const;

  std::string_view text_;
  ColumnUnit unit_;
  std::size_t origin_;
  std::vector<std::size_t> line_starts_{0};
  std::vector<std::size_t> block_units_{0};
};

}  // namespace cine::lsp
