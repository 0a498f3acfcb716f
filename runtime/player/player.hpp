#pragma once

#include <span>

#include "cine/cine.h"
#include "runtime/player/channels.hpp"
#include "runtime/player/state.hpp"

namespace cine::play {

/// The object behind a `cine_player` handle. It lies at the front of the memory that the host gave,
/// and its arrays follow it.
struct Player {
  /// The number of bytes that a player needs, including slack for alignment.
  static std::size_t size_for(const wire::AssetView& asset);

  /// Builds a player in `memory`, which must have at least `size_for(asset)` bytes.
  static Player* create(void* memory, const wire::AssetView& asset, const cine_world& world);

  wire::AssetView asset;
  cine_world world{};
  SharedSettings settings;
  LocalSettings local;
  PlayState play;

  std::span<Task> tasks;
  std::span<MemberState> members;
  std::span<MarkState> marks;
  std::span<FlagState> flags;
  std::span<OnceState> onces;

  /// Nothing is due before this time, so most frames need not look at the asset. Any call that
  /// changes the state from outside resets it to 0.
  Time idle_until = 0;
  /// The slot of the task that began last, which its event and the host's answer usually ask for.
  std::uint32_t newest_slot = 0;
  /// A cache, which sampling updates even through a const player. Null without a keyed camera.
  ChannelLeg* camera_leg = nullptr;

  /// Whether the play is between its start event and its end event, both included.
  bool showing() const {
    return play.phase >= PlayPhase::Starting && play.phase <= PlayPhase::Ended;
  }

  wire::Node node() const { return asset[play.node.id]; }

  /// This object and its arrays, which are all the state that a player has.
  std::span<std::byte> memory() {
    return {reinterpret_cast<std::byte*>(this), size_for(asset) - (alignof(Player) - 1)};
  }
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

/// Returns to before the start. Settings, bindings and placed marks are kept.
void clear(Player& player);

/// Whether everyone who is needed is in the world.
bool cast_is_there(const Player& player);

/// Copies the game's flags and begins at `node`.
void begin(Player& player, wire::NodeId node);

}  // namespace cine::play
