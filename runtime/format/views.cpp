#include "runtime/format/views.hpp"

namespace cine::wire {

namespace {

/// Searches the indexes below `count`. `compare(index)` is negative for one that comes before the
/// wanted index, and 0 for that index. Returns `kNone` if there is none.
template <class Compare>
std::uint32_t binary_search(std::uint32_t count, const Compare& compare) {
  std::uint32_t low = 0;
  while (low < count) {
    const std::uint32_t middle = low + (count - low) / 2;
    const auto order = compare(middle);
    if (order == 0) return middle;
    if (order < 0) {
      low = middle + 1;
    } else {
      count = middle;
    }
  }
  return kNone;
}

}  // namespace

const std::byte* PackView::find_asset(const char* id) const {
  const std::uint32_t found = binary_search(asset_count(), [&](std::uint32_t index) {
    return std::strcmp(name(load<Asset>(asset_row(index)).id), id);
  });
  return found != kNone ? asset_row(found) : nullptr;
}

Cluster PackView::cluster(const Text& text, std::uint32_t at) const {
  const std::uint32_t byte = text.offset + at;
  const auto four = static_cast<unsigned>(file_[shared(Section::Clusters).offset + byte / 4]);
  return static_cast<Cluster>((four >> (2 * (byte % 4))) & 3U);
}

AssetView::AssetView(const std::byte* row)
    : row_(row), pack_(row - header().offset), first_section_(header().first_section) {
  first_later_section_ = first_section_;
  end_of_sections_ = first_section_ + header().sections;
  // Tags rise, so the original sections come first.
  for (; first_later_section_ < end_of_sections_; ++first_later_section_) {
    const std::uint16_t tag = pack_.entry(first_later_section_).tag;
    if (tag >= kOriginalSections) break;
    positions_[tag] = static_cast<std::uint8_t>(first_later_section_ - first_section_ + 1);
  }
}

DirectoryEntry AssetView::section(Section section) const {
  const auto tag = static_cast<std::uint16_t>(section);
  if (tag >= kOriginalSections) return find_later_section(tag);
  const std::uint8_t position = positions_[tag];
  return position == 0 ? DirectoryEntry{} : pack_.entry(first_section_ + position - 1);
}

DirectoryEntry AssetView::find_later_section(std::uint16_t tag) const {
  for (std::uint32_t index = first_later_section_; index < end_of_sections_; ++index) {
    const DirectoryEntry entry = pack_.entry(index);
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

std::uint32_t AssetView::find_row(Section section, std::uint32_t key) const {
  return binary_search(count(section), [&](std::uint32_t index) {
    return std::int64_t{load_le<std::uint32_t>(locate(section, index))} - key;
  });
}

VariableId AssetView::find_variable(const char* wanted) const {
  const auto nth_by_name = [this](std::uint32_t index) {
    return (*this)[VariableId{index}].by_name;
  };
  const std::uint32_t found = binary_search(count(Section::Variables), [&](std::uint32_t index) {
    return std::strcmp(name_of(nth_by_name(index)), wanted);
  });
  return found != kNone ? nth_by_name(found) : VariableId{};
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
