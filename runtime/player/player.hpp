#pragma once

#include <span>

#include "cine/cine.h"
#include "runtime/player/channels.hpp"
#include "runtime/player/state.hpp"

namespace cine::play {

/// A player, at the front of the memory that its host gave it; the arrays lie behind it.
struct Player {
  /// The bytes needed, with room to align.
  static std::size_t size_for(const wire::AssetView& asset);

  /// Builds one in at least `size_for(asset)` bytes.
  static Player* create(void* memory, const wire::AssetView& asset, const cine_world& world);

  // What is used most comes first, where shorter instructions reach it.
  wire::AssetView asset;
  std::span<Task> tasks;
  std::span<MemberState> members;
  PlayState play;
  cine_world world{};
  SharedSettings settings;
  LocalSettings local;
  /// Nothing happens before this, so most frames need no look at the asset. Whatever changes the
  /// state from outside clears it.
  Time idle_until = 0;
  /// Only saves work, so sampling may change it. Null for an asset with no keyed camera.
  ChannelLeg* camera_leg = nullptr;
  std::span<MarkState> marks;
  std::span<FlagState> flags;
  std::span<OnceState> onces;

  /// From the start event to the end event, both included.
  bool showing() const {
    return play.phase >= PlayPhase::Starting && play.phase <= PlayPhase::Ended;
  }

  wire::Node node() const { return asset[play.node.id]; }
};

inline Player& unwrap(cine_player* handle) {
  return *reinterpret_cast<Player*>(handle);
}

inline const Player& unwrap(const cine_player* handle) {
  return *reinterpret_cast<const Player*>(handle);
}

inline wire::AssetView unwrap(const cine_asset* handle) {
  return wire::AssetView(reinterpret_cast<const std::byte*>(handle));
}

inline const cine_asset* wrap(const wire::AssetView& asset) {
  return reinterpret_cast<const cine_asset*>(asset.row());
}

inline wire::PackView unwrap(const cine_pack* handle) {
  return wire::PackView(reinterpret_cast<const std::byte*>(handle));
}

/// Forgets the play. Settings, bindings and placed marks stay.
void clear(Player& player);

/// Whether everyone who is needed is in the world.
bool cast_is_there(const Player& player);

/// Copies the game's flags and begins at `node`.
void begin(Player& player, wire::NodeId node);

}  // namespace cine::play
