#pragma once

#include "runtime/player/player.hpp"

// Whether state that comes from outside is safe to play on with this player's asset.

namespace cine::play {

bool is_sound(const Player& player, const Setting& setting);
bool is_sound(const Player& player, const Play& play);
bool is_sound(const Player& player, const Play& play, std::uint32_t slot, const Task& task);
bool is_sound(const Player& player, const MemberState& member);

}  // namespace cine::play
