#pragma once

#include "runtime/player/player.hpp"

// Checks that state from a snapshot or from the host is safe to play with this player's asset.

namespace cine::play {

bool is_valid(const Player& player, const SharedSettings& settings);
bool is_valid(const Player& player, const PlayState& play);
bool is_valid(const Player& player, const PlayState& play, std::uint32_t slot, const Task& task);
bool is_valid(const Player& player, const MemberState& member);

}  // namespace cine::play
