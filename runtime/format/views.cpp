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

AssetView::AssetView(const std::byte* row) : row_(row), pack_(row - header().offset) {
  const std::byte* asset = asset_row();
  own_ = note_positions(load<Asset>(asset), 0);
  if (asset != row) translated_ = note_positions(header(), kInTranslation);
}

const std::byte* AssetView::asset_row() const {
  const bool is_translation = row_ >= pack_.asset_row(pack_.asset_count());
  return is_translation ? pack_.file() + load_le<std::uint32_t>(row_ + kStoredSize<Asset>) : row_;
}

AssetView::Entries AssetView::note_positions(const Asset& owner, std::uint8_t flag) {
  Entries entries{owner.first_section, owner.first_section, owner.first_section + owner.sections};
  // Tags rise, so the original sections come first.
  for (; entries.first_later < entries.end; ++entries.first_later) {
    const std::uint16_t tag = pack_.entry(entries.first_later).tag;
    if (tag >= kOriginalSections) break;
    positions_[tag] = static_cast<std::uint8_t>(entries.first_later - entries.first + 1 + flag);
  }
  return entries;
}

const char* AssetView::language() const {
  return count(Section::Language) > 0 ? name_of(Id<Section::Language>{0}) : nullptr;
}

const std::byte* AssetView::translation_row(std::uint32_t index) const {
  if (index == 0) return asset_row();
  return index <= count(Section::Translations) ? locate(Section::Translations, index - 1) : nullptr;
}

const std::byte* AssetView::find_translation(const char* code) const {
  for (std::uint32_t index = 0; const std::byte* row = translation_row(index); ++index) {
    const char* own = AssetView(row).language();
    if (own != nullptr && is_same_language(own, code)) return row;
  }
  return nullptr;
}

std::uint32_t AssetView::entry_of(Section section) const {
  const auto tag = static_cast<std::uint16_t>(section);
  if (tag >= kOriginalSections) return entry_of_later_section(tag);
  const std::uint8_t position = positions_[tag];
  if (position > kInTranslation) return translated_.first + position - kInTranslation - 1;
  return position == 0 ? kNone : own_.first + position - 1;
}

std::uint32_t AssetView::entry_of_later_section(std::uint16_t tag) const {
  for (const Entries* entries : {&translated_, &own_}) {
    for (std::uint32_t index = entries->first_later; index < entries->end; ++index) {
      const std::uint16_t found = pack_.entry(index).tag;
      if (found == tag) return index;
      if (found > tag) break;
    }
  }
  return kNone;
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

CueStyle AssetView::style_of(CueId cue) const {
  const auto row = find_by_key<Section::CueStyles>(cue);
  return row ? (*this)[row] : CueStyle{};
}

ChannelStyle AssetView::style_of(ChannelId channel) const {
  const auto row = find_by_key<Section::ChannelStyles>(channel);
  return row ? (*this)[row] : ChannelStyle{};
}

Time AssetView::tick_length() const {
  return count(Section::Rate) > 0 ? (*this)[Id<Section::Rate>{0}].tick : kTick;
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
