#include "runtime/player/languages.hpp"

#include "runtime/format/checksum.hpp"
#include "runtime/player/state_check.hpp"

namespace cine::play {
namespace {

using namespace wire;

/// It always does, unless the file is forged.
bool state_fits(const Player& player, const AssetView& asset) {
  for (std::uint32_t slot = 0; slot < player.tasks.size(); ++slot) {
    if (!is_valid(asset, player.play, slot, player.tasks[slot])) return false;
  }
  for (const MemberState& member : player.members) {
    if (!is_valid(asset, member)) return false;
  }
  return is_valid(asset, player.play);
}

void add_to_hash(const AssetView& asset, TextId id, Fingerprint& hash) {
  if (!id) return;
  const Text text = asset[id];
  hash.add_text({asset.pack().text(text), text.size});
  for (const auto anchor : text.anchors) {
    hash.add(asset[anchor].at_char);
    hash.add(asset[anchor].cue.index);
  }
  if (const auto markup = asset.find_by_key<Section::Markup>(id))
    hash.add(asset[markup].inserts.count);
}

}  // namespace

AssetView in_language(const AssetView& asset, const char* code) {
  const std::byte* row = code != nullptr ? asset.find_translation(code) : nullptr;
  return AssetView(row != nullptr ? row : asset.translation_row(0));
}

bool is_within_text(const AssetView& asset, const PlayState& play) {
  if (play.phase < PlayPhase::Running || play.phase > PlayPhase::Chosen) return false;
  return play.phase >= PlayPhase::Choosing || asset[play.node.id].delivery;
}

void change_language(Player& player) {
  player.changes_language = is_within_text(player.asset, player.play);
  if (player.changes_language) return;
  const AssetView asset = in_language(player.asset, player.local.language);
  if (asset.row() == player.asset.row() || !state_fits(player, asset)) return;
  player.asset = asset;
  // A text may have asked the game for its values, in the order of the old language.
  if (!player.question.step) player.question = {};
}

std::uint64_t hash_wording(const AssetView& asset, NodeId node) {
  Fingerprint hash;
  if (const char* code = asset.language()) hash.add(identity_of(code));
  add_to_hash(asset, asset[node].text, hash);
  for (const OptionId option : asset[node].options) add_to_hash(asset, asset[option].text, hash);
  return hash.value();
}

Wording wording_of(const Player& player) {
  if (!player.play.node.id) return {};
  Wording wording{hash_wording(player.asset, player.play.node.id), player.fired_events};
  for (std::uint32_t index = 0; index < player.play.node.typing.fired; ++index) {
    const CueId cue = player.asset[player.asset[player.node().text].anchors[index]].cue;
    if (!player.asset.is<Pause>(cue)) wording.fired_events |= bit_of(cue);
  }
  return wording;
}

void begin_text_again(const AssetView& asset, PlayState& play) {
  NodeState& node = play.node;
  node.shown = node.shown_bytes = node.typing.fired = 0;
  // Once a choice has been made, its event builds its own text.
  if (!is_within_text(asset, play) || play.phase == PlayPhase::Chosen) return;
  node.typing.origin = node.typing.held() ? node.typing.held_since : play.now;
  node.fast_forwarded = node.fast_forwarded || play.phase != PlayPhase::Running;
  play.phase = asset[node.id].delivery ? PlayPhase::Opening : PlayPhase::Running;
}

/// A pause belongs to the words, so it happens again with them.
bool has_fired(const Player& player, CueId event) {
  return (player.fired_events & bit_of(event)) != 0 && !player.asset.is<Pause>(event);
}

}  // namespace cine::play
