#pragma once

#include "runtime/format/snapshot_io.hpp"
#include "runtime/player/player.hpp"

namespace cine::play {

/// Holds one `PlayIdentities`.
inline constexpr wire::ChunkType kPlayIdentitiesChunk{.tag = 2};

/// The variables, and the state of the story language. It is left out if the asset has none.
inline constexpr wire::ChunkType kStoryChunk{.tag = 3, .required = true};

/// A whole snapshot of the player of the asset that this one is playing, if there is one.
inline constexpr wire::ChunkType kCalleeChunk{.tag = 4, .required = true};

/// Holds one `Wording`. It is left out unless the asset is of a translated game.
inline constexpr wire::ChunkType kWordingChunk{.tag = 5};

inline constexpr auto kPlayerChunks = std::to_array(
    {wire::kCoreChunk, kPlayIdentitiesChunk, kStoryChunk, kCalleeChunk, kWordingChunk});
inline constexpr wire::SnapshotFormat kPlayerSnapshot{0x504E4943, kPlayerChunks};  // "CINP"

void save(const Player& player, wire::SnapshotWriter& writer);

/// Leaves the player as it was unless it succeeds.
cine_status restore(Player& player, const wire::SnapshotReader& snapshot, cine_restored& restored);

}  // namespace cine::play
