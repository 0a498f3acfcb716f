#include "runtime/player/identities.hpp"

#include "runtime/format/checksum.hpp"
#include "runtime/player/options.hpp"

namespace cine::play {
namespace {

std::uint64_t identity_or_zero(const char* name) {
  return name != nullptr ? wire::identity_of(name) : 0;
}

std::uint64_t identity_of_music(const wire::AssetView& asset, wire::CueId cue) {
  if (!cue || !asset.is<wire::Music>(cue)) return 0;
  return identity_or_zero(asset.name(asset.action<wire::Music>(cue).name));
}

std::uint64_t identity_of_member(const wire::AssetView& asset, wire::MemberId member) {
  return member ? identity_or_zero(asset.name_of(member)) : 0;
}

PlayIdentities identify_option(const wire::AssetView& asset, const wire::Option& option) {
  const wire::Text text = asset[option.text];
  return {.chosen_text = identity_or_zero(asset.pack().text(text)),
          .chosen_key = identity_or_zero(asset.name(text.key)),
          .chosen_next = identity_or_zero(asset.name_of(option.next))};
}

}  // namespace

PlayIdentities identify(const Player& player) {
  const wire::AssetView& asset = player.asset;
  const PlayState& play = player.play;
  PlayIdentities identities;
  if (play.phase == PlayPhase::Chosen)
    identities = identify_option(asset, asset[player.node().options[play.node.chosen]]);
  identities.music = identity_of_music(asset, play.presentation.music);
  identities.speaker = identity_of_member(asset, play.speaker);
  identities.earlier_speaker = identity_of_member(asset, play.earlier_speaker);
  return identities;
}

wire::CueId find_music(const wire::AssetView& asset, const PlayIdentities& saved) {
  if (saved.music == 0) return {};
  for (const wire::CueId cue : asset.all<wire::Section::Cues>()) {
    if (identity_of_music(asset, cue) == saved.music) return cue;
  }
  return {};
}

wire::MemberId find_member(const wire::AssetView& asset, std::uint64_t identity) {
  for (const wire::MemberId member : asset.all<wire::Section::Members>()) {
    if (identity_of_member(asset, member) == identity) return member;
  }
  return {};
}

std::uint32_t find_chosen(const Player& player, const PlayIdentities& saved) {
  const wire::Node node = player.node();
  if (node.exit != wire::Exit::Choice) return kNone;
  std::uint32_t found = kNone;
  // The text weighs 4, the next node 2 and the key 1, so a match of the next node alone is too
  // little.
  int best = 2;
  for (std::uint32_t index = 0; index < node.options.count; ++index) {
    const wire::Option option = player.asset[node.options[index]];
    const PlayIdentities own = identify_option(player.asset, option);
    const int likeness = (own.chosen_text == saved.chosen_text ? 4 : 0) +
                         (own.chosen_next == saved.chosen_next ? 2 : 0) +
                         (own.chosen_key == saved.chosen_key ? 1 : 0);
    if (likeness <= best) continue;
    best = likeness;
    found = is_plainly_open(player, index) ? index : kNone;
  }
  return found;
}

}  // namespace cine::play
