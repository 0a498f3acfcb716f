#pragma once

#include "runtime/format/snapshot_io.hpp"
#include "runtime/player/player.hpp"

namespace cine::play {

/// Holds one `PlayIdentities`.
inline constexpr wire::ChunkType kPlayIdentitiesChunk{.tag = 2};

inline constexpr auto kPlayerChunks = std::to_array({wire::kCoreChunk, kPlayIdentitiesChunk});
inline constexpr wire::SnapshotFormat kPlayerSnapshot{0x504E4943, kPlayerChunks};  // "CINP"

void save(const Player& player, wire::SnapshotWriter& writer);

/// Leaves the player as it was unless it succeeds.
cine_status restore(Player& player, const wire::SnapshotReader& snapshot, cine_restored& restored);

}  // namespace cine::play
