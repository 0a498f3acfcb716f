#pragma once

#include "runtime/player/player.hpp"

// A play refers to its music, its speakers and its pick by index. A snapshot also stores their
// hashed names, by which edited content finds them again.

namespace cine::play {

/// Each hash is 0 where the play has no such thing.
struct PlayIdentities {
  std::uint64_t music = 0;
  std::uint64_t speaker = 0;
  std::uint64_t earlier_speaker = 0;
  // These three describe an option that has been chosen, and whose event is still to come.
  std::uint64_t chosen_text = 0;
  std::uint64_t chosen_key = 0;
  std::uint64_t chosen_next = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("music", music);
    visit("speaker", speaker);
    visit("earlier_speaker", earlier_speaker);
    visit("chosen_text", chosen_text);
    visit("chosen_key", chosen_key);
    visit("chosen_next", chosen_next);
  }
};

PlayIdentities identify(const Player& player);

/// Finds a cue that plays the saved music, or none.
wire::CueId find_music(const wire::AssetView& asset, const PlayIdentities& saved);

wire::MemberId find_member(const wire::AssetView& asset, std::uint64_t identity);

/// Finds the saved pick among the options that the current node offers, and returns its index or
/// `kNone`. An option is the same if its text is, or else its key and the node that it leads to.
std::uint32_t find_chosen(const Player& player, const PlayIdentities& saved);

}  // namespace cine::play
