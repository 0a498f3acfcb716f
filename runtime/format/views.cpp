#include "runtime/format/views.hpp"

namespace cine::wire {

std::uint32_t PackView::count(Section section) const {
  return shared(section).count;
}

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
  // Tags rise, so the known sections come first.
  const std::uint32_t count = std::min(header().sections, kKnownSections);
  for (std::uint32_t place = 0; place < count; ++place) {
    const std::uint16_t tag = pack_.entry(first_section_ + place).tag;
    if (tag < kKnownSections) places_[tag] = static_cast<std::uint8_t>(place + 1);
  }
}

Asset AssetView::header() const {
  return load<Asset>(row_);
}

const char* AssetView::id() const {
  return name(header().id);
}

std::uint64_t AssetView::fingerprint() const {
  return header().fingerprint;
}

DirectoryEntry AssetView::section(Section section) const {
  const std::uint8_t place = places_[static_cast<std::size_t>(section)];
  return place == 0 ? DirectoryEntry{} : pack_.entry(first_section_ + place - 1);
}

std::uint32_t AssetView::count(Section section) const {
  return this->section(section).count;
}

const std::byte* AssetView::locate(Section section, std::uint32_t index) const {
  const DirectoryEntry entry = this->section(section);
  assert(index < entry.count);
  return pack_.file() + entry.offset + std::size_t{index} * entry.stride;
}

const char* AssetView::name_of(Section section, std::uint32_t index) const {
  return name({load_le<std::uint32_t>(locate(section, index))});
}

std::uint32_t AssetView::find(Section section, const char* wanted) const {
  const std::uint32_t rows = count(section);
  for (std::uint32_t index = 0; index < rows; ++index) {
    if (std::strcmp(name_of(section, index), wanted) == 0) return index;
  }
  return kNone;
}

std::uint8_t AssetView::action_kind(CueId cue) const {
  return (*this)[cue].action_kind;
}

const std::byte* AssetView::action_bytes(CueId cue) const {
  return locate(Section::Actions, (*this)[cue].action_offset);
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
