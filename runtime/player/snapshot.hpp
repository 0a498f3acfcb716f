#pragma once

#include "runtime/player/player.hpp"

namespace cine::play {

cine_status save(const Player& player, std::span<std::byte> buffer, std::size_t& size);

/// Leaves the player as it was unless it succeeds.
cine_status restore(Player& player, std::span<const std::byte> snapshot, cine_restored& restored);

}  // namespace cine::play
