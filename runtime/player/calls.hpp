#pragma once

#include "runtime/player/player.hpp"

// One asset playing another. The callee gets a player of its own, in memory that follows the
// caller's, and the caller stands still until it ends: its clocks, and the limits of its tasks.

namespace cine::play {

/// The asset of the same pack with this id, in this language if it has that; none unless its player
/// fits in `memory` bytes.
std::optional<wire::AssetView> find_callee(const wire::AssetView& caller, const char* id,
                                           const char* language, std::size_t memory);

/// Makes a player for `asset`, which `find_callee` gave, with the caller's settings and cast.
Player& create_callee(Player& caller, const wire::AssetView& asset);

/// Starts the asset that an action names. Returns false if the pack does not allow it.
bool begin_call(Player& caller, const wire::PlayAsset& action);

/// Moves the caller on by the time that its callee took, which must have ended, and drops the
/// callee.
void end_call(Player& caller);

}  // namespace cine::play
