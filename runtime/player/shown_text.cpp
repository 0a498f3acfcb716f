#include "runtime/player/shown_text.hpp"

#include "runtime/player/languages.hpp"

namespace cine::play {
namespace {

using namespace wire;

MemberId speaker_of(const Player& player, const Node& node) {
  return node.delivery ? player.asset[node.delivery].speaker : MemberId{};
}

/// None for an empty slot, and for a speaker whose name has no markup.
TextId text_in_slot(const Player& player, const Node& node, std::uint32_t slot) {
  if (slot == kSpeakerText) {
    if (const auto own = player.asset.find_by_key<Section::LineSpeakers>(player.play.node.id))
      return player.asset[own].text;
    const auto name = player.asset.find_by_key<Section::SpeakerNames>(speaker_of(player, node));
    return name ? player.asset[name].text : TextId{};
  }
  if (slot == kMainText) return node.text;
  const std::uint32_t option = slot - kFirstOptionText;
  return option < node.options.count ? player.asset[node.options[option]].text : TextId{};
}

Markup markup_of(const AssetView& asset, TextId text) {
  const auto row = asset.find_by_key<Section::Markup>(text);
  return row ? asset[row] : Markup{};
}

/// Writes one text at the front of `room`, and returns its size with the NUL; 0 if it does not fit.
std::size_t build_text(const AssetView& asset, const Markup& markup, InsertSource source,
                       std::span<char> room, std::span<ShownInsert> inserts) {
  const Text stored = asset[markup.text];
  const char* bytes = asset.pack().text(stored);
  if (room.size() <= stored.size) return 0;
  std::size_t spare = room.size() - stored.size - 1;
  std::uint32_t copied = 0;
  std::uint32_t size = 0;
  const auto copy_up_to = [&](std::uint32_t end) {
    std::memcpy(room.data() + size, bytes + copied, end - copied);
    size += end - copied;
  };
  for (std::uint32_t index = 0; index < inserts.size(); ++index) {
    const Insert insert = asset[markup.inserts[index]];
    copy_up_to(insert.at_byte);
    copied = insert.at_byte + insert.replaces();
    story::TextBuffer value(room.data() + size, std::min<std::size_t>(spare, kMaxTextBytes));
    source.write(source.self, insert.value, value);
    inserts[index] = {size, value.size()};
    size += value.size();
    spare -= value.size();
  }
  copy_up_to(stored.size + 1);
  return size;
}

}  // namespace

void build_texts(Player& player, InsertSource source) {
  if (player.shown_inserts.empty()) return;
  const Node node = player.node();
  std::span<char> room = player.shown_bytes;
  std::span<ShownInsert> inserts = player.shown_inserts;
  player.built_texts = static_cast<std::uint32_t>(std::min<std::uint64_t>(
      std::uint64_t{kFirstOptionText} + node.options.count, player.shown_slots.size()));
  for (std::uint32_t slot = 0; slot < player.built_texts; ++slot) {
    player.shown_slots[slot] = {};
    const Markup markup = markup_of(player.asset, text_in_slot(player, node, slot));
    if (markup.inserts.count == 0 || markup.inserts.count > inserts.size()) continue;
    const std::span<ShownInsert> own = inserts.first(markup.inserts.count);
    const std::size_t size = build_text(player.asset, markup, source, room, own);
    if (size == 0) continue;
    player.shown_slots[slot] = {room.data(), own};
    room = room.subspan(size);
    inserts = inserts.subspan(own.size());
  }
}

bool has_text(const Player& player, std::uint32_t slot) {
  if (!is_within_text(player.asset, player.play)) return false;
  const Node node = player.node();
  if (slot == kSpeakerText) return static_cast<bool>(speaker_of(player, node));
  return static_cast<bool>(text_in_slot(player, node, slot));
}

ShownText::ShownText(const Player& player, std::uint32_t slot) : asset_(player.asset) {
  const Node node = player.node();
  const TextId id = text_in_slot(player, node, slot);
  text_ = id ? asset_.pack().text(asset_[id]) : asset_.name(asset_[speaker_of(player, node)].name);
  markup_ = markup_of(asset_, id);
  if (slot >= player.built_texts || player.shown_slots[slot].text == nullptr) return;
  text_ = player.shown_slots[slot].text;
  inserts_ = player.shown_slots[slot].inserts;
}

std::uint32_t ShownText::offset_of(std::uint32_t stored_offset) const {
  // Find the first insert that does not end at or before the offset.
  std::uint32_t low = 0;
  auto high = static_cast<std::uint32_t>(inserts_.size());
  while (low < high) {
    const std::uint32_t middle = low + (high - low) / 2;
    const Insert insert = asset_[markup_.inserts[middle]];
    if (insert.at_byte + insert.replaces() <= stored_offset) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  if (low < inserts_.size())
    stored_offset = std::min(stored_offset, asset_[markup_.inserts[low]].at_byte);
  if (low == 0) return stored_offset;
  const Insert last = asset_[markup_.inserts[low - 1]];
  return inserts_[low - 1].start + inserts_[low - 1].size + stored_offset - last.at_byte -
         last.replaces();
}

}  // namespace cine::play
