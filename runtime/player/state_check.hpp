#pragma once

#include "runtime/player/player.hpp"

// Checks that state from a snapshot or from the host is safe to play with this asset.

namespace cine::play {

bool is_valid(const wire::AssetView& asset, const SharedSettings& settings);
bool is_valid(const wire::AssetView& asset, const PlayState& play);
bool is_valid(const wire::AssetView& asset, const PlayState& play, std::uint32_t slot,
              const Task& task);
bool is_valid(const wire::AssetView& asset, const MemberState& member);

}  // namespace cine::play
