#pragma once

#include "runtime/director/director.hpp"
#include "runtime/format/snapshot_io.hpp"

namespace cine::direct {

/// Identifies each modifier whose state is in the core chunk.
inline constexpr wire::ChunkType kModifierIdentitiesChunk{.tag = 2};

/// The id of each request that asks for a level blend, and 0 if the blend under way is level. It is
/// left out if there are none.
inline constexpr wire::ChunkType kLevelBlendsChunk{.tag = 3};

inline constexpr auto kDirectorChunks =
    std::to_array({wire::kCoreChunk, kModifierIdentitiesChunk, kLevelBlendsChunk});
inline constexpr wire::SnapshotFormat kDirectorSnapshot{0x444E4943, kDirectorChunks};  // "CIND"

void save(const Director& director, wire::SnapshotWriter& writer);

/// Leaves the director as it was unless it succeeds. The tracks that cameras were riding are looked
/// for in the rig and in `track_sources`.
cine_status restore(Director& director, const wire::SnapshotReader& snapshot,
                    std::span<const cine_asset* const> track_sources, cine_restored& restored);

}  // namespace cine::direct
