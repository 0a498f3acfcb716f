#include "runtime/format/views.hpp"

namespace cine::wire {

const std::byte* PackView::find_asset(const char* id) const {
  std::uint32_t low = 0;
  std::uint32_t high = asset_count();
  while (low < high) {
    const std::uint32_t middle = low + (high - low) / 2;
    const int order = std::strcmp(name(load<Asset>(asset_row(middle)).id), id);
    if (order == 0) return asset_row(middle);
    if (order < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return nullptr;
}

Cluster PackView::cluster(const Text& text, std::uint32_t at) const {
  const std::uint32_t byte = text.offset + at;
  const auto four = static_cast<unsigned>(file_[shared(Section::Clusters).offset + byte / 4]);
  return static_cast<Cluster>((four >> (2 * (byte % 4))) & 3U);
}

AssetView::AssetView(const std::byte* row)
    : row_(row), pack_(row - header().offset), first_section_(header().first_section) {
  // Tags rise, so the original sections come first.
  const std::uint32_t count = std::min(header().sections, kOriginalSections);
  for (std::uint32_t index = 0; index < count; ++index) {
    const std::uint16_t tag = pack_.entry(first_section_ + index).tag;
    if (tag < kOriginalSections) positions_[tag] = static_cast<std::uint8_t>(index + 1);
  }
}

DirectoryEntry AssetView::section(Section section) const {
  const auto tag = static_cast<std::uint16_t>(section);
  if (tag >= kOriginalSections) return find_later_section(tag);
  const std::uint8_t position = positions_[tag];
  return position == 0 ? DirectoryEntry{} : pack_.entry(first_section_ + position - 1);
}

DirectoryEntry AssetView::find_later_section(std::uint16_t tag) const {
  const std::uint32_t sections = header().sections;
  for (std::uint32_t index = 0; index < sections; ++index) {
    const DirectoryEntry entry = pack_.entry(first_section_ + index);
    if (entry.tag == tag) return entry;
    if (entry.tag > tag) break;
  }
  return {};
}

const std::byte* AssetView::locate(Section section, std::uint32_t index) const {
  const DirectoryEntry entry = this->section(section);
  assert(index < entry.count);
  return pack_.file() + entry.offset + std::size_t{index} * entry.stride;
}

Key AssetView::key(const Channel& channel, std::uint32_t index) const {
  const std::uint32_t row = channel.first_key + index;
  if (channel.wide) return (*this)[Id<Section::WideKeys>{row}].key;
  return (*this)[Id<Section::Keys>{row}].expand(channel);
}

std::uint32_t AssetView::key_tick(const Channel& channel, std::uint32_t index) const {
  // Both forms of key begin with their tick.
  const Section keys = channel.wide ? Section::WideKeys : Section::Keys;
  return load_le<std::uint32_t>(locate(keys, channel.first_key + index));
}

}  // namespace cine::wire
