#pragma once

#include "runtime/player/player.hpp"

// Changing a player's language. Nodes, cues and variables have the same indexes in every language,
// so only the progress through a line or a choice depends on it.

namespace cine::play {

/// The asset in this language if it has that, and otherwise in its first. `code` may be null.
wire::AssetView in_language(const wire::AssetView& asset, const char* code);

/// Whether the play is within a line or a choice.
bool is_within_text(const wire::AssetView& asset, const PlayState& play);

/// Changes to `local.language`, or notes that it is to do so when the next node begins.
void change_language(Player& player);

/// What a snapshot needs for its line or choice to be restored in other words.
struct Wording {
  std::uint64_t hash = 0;  ///< Of the language, and of the node's texts and anchors.
  std::uint64_t fired_events = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("hash", hash);
    visit("fired_events", fired_events);
  }
};

/// The most events in a line that a translation may have, as each has one bit of `fired_events`.
inline constexpr std::uint32_t kMaxTranslatedEvents = 64;

/// The events of a line have consecutive indexes, so each has a bit of its own.
inline std::uint64_t bit_of(wire::CueId event) {
  return std::uint64_t{1} << (event.index % kMaxTranslatedEvents);
}

std::uint64_t hash_wording(const wire::AssetView& asset, wire::NodeId node);
Wording wording_of(const Player& player);

/// Takes a play back to the beginning of its line or choice, if it is in one. The node's timeline
/// goes on.
void begin_text_again(const wire::AssetView& asset, PlayState& play);

/// Whether an event of the current line is to be passed over, as it has fired already.
bool has_fired(const Player& player, wire::CueId event);

}  // namespace cine::play
