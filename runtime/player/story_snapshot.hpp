#pragma once

#include "runtime/player/player.hpp"

// The story chunk of a player's snapshot.

namespace cine::play {

/// Whether the snapshots of this asset's players have the chunk.
bool has_story_state(const wire::AssetView& asset);

void write_story(const Player& player, wire::SnapshotWriter& writer);

/// `is_unedited` says that the snapshot is of this very asset, so that its indexes must fit.
/// `has_callee` says that it has a callee's chunk.
bool story_is_valid(const wire::AssetView& asset, wire::ChunkReader chunk, bool is_unedited,
                    bool has_callee);

/// The player's own state must have been restored first. If the saved line or choice `is_reworded`,
/// its values and the game's answers for it are dropped.
void restore_story_exactly(Player& player, wire::ChunkReader chunk, bool is_reworded);

/// For edited content. It takes the variables that still fit, and undoes what the node visit with
/// number `visit` did to them, in the store too. That number is 0 if no play was under way.
void restore_story_by_name(Player& player, wire::ChunkReader chunk, std::uint32_t visit);

}  // namespace cine::play
