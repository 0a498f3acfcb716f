#include "cli/lsp/positions.hpp"

#include <algorithm>

#include "compiler/base/unicode.hpp"

namespace cine::lsp {

PositionIndex::PositionIndex(std::string_view text, ColumnUnit unit, std::size_t origin)
    : text_(text), unit_(unit), origin_(origin) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool ends_line =
        text[at] == '\n' || (text[at] == '\r' && !text.substr(at + 1).starts_with('\n'));
    if (ends_line) line_starts_.push_back(at + 1);
  }
  for (std::size_t at = 0; at < text.size(); at += kBlock)
    block_units_.push_back(block_units_.back() + units_in(text.substr(at, kBlock)));
}

/// A character counts at its first byte.
std::size_t PositionIndex::units_in(std::string_view bytes) const {
  if (unit_ == ColumnUnit::Utf8) return bytes.size();
  const std::size_t points = count_code_points(bytes);
  if (unit_ == ColumnUnit::Utf32) return points;
  const auto begins_pair = [](char byte) { return static_cast<unsigned char>(byte) >= 0xF0; };
  return points + static_cast<std::size_t>(std::ranges::count_if(bytes, begins_pair));
}

std::size_t PositionIndex::units_before(std::size_t at) const {
  return block_units_[at / kBlock] + units_in(text_.substr(at - at % kBlock, at % kBlock));
}

ProtocolPosition PositionIndex::position(std::size_t offset) const {
  const std::size_t at = std::min(offset + origin_, text_.size());
  const auto line = std::ranges::upper_bound(line_starts_, at) - 1;
  return {static_cast<std::size_t>(line - line_starts_.begin()),
          units_before(at) - units_before(*line)};
}

std::size_t PositionIndex::offset(ProtocolPosition position) const {
  if (position.line >= line_starts_.size()) return text_.size() - origin_;
  std::size_t at = line_starts_[position.line];
  for (std::size_t units = 0; at < text_.size() && text_[at] != '\n' && text_[at] != '\r';) {
    const std::size_t bytes = std::max<std::size_t>(code_point_at(text_, at).bytes, 1);
    units += units_in(text_.substr(at, bytes));
    if (units > position.character) break;
    at += bytes;
  }
  return std::max(at, origin_) - origin_;
}

}  // namespace cine::lsp
