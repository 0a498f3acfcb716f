#pragma once

#include <span>

#include "cine/cine.h"
#include "runtime/player/channels.hpp"
#include "runtime/player/state.hpp"
#include "runtime/story/store.hpp"

namespace cine::play {

/// The object behind a `cine_player` handle. It lies at the front of the memory that the host gave,
/// and its arrays follow it.
struct Player {
  /// The number of bytes that a player needs, including slack for alignment and room for the
  /// players of the assets that it plays.
  static std::uint64_t size_for(const wire::AssetView& asset);

  /// That number without the room for other players.
  static std::uint64_t own_size(const wire::AssetView& asset);

  /// Builds a player in `memory`, which must have at least `own_size(asset)` bytes.
  static Player* create(std::span<std::byte> memory, const wire::AssetView& asset,
                        const cine_world& world);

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

  story::Store* store = nullptr;
  story::Random random;
  std::span<VariableState> variables;

  // These are as large as the asset's `wire::Workspace` says.
  Question question;
  std::span<story::Cell> answers;
  std::span<story::Cell> arguments;
  std::span<bool> open_options;  ///< Of the current node, as they were last evaluated.
  std::span<ShownSlot> shown_slots;
  std::span<ShownInsert> shown_inserts;
  std::span<char> shown_bytes;
  std::span<char> command;        ///< The text of the last command that had values.
  std::uint32_t built_texts = 0;  ///< How many of `shown_slots` are the current node's.

  /// `local.language` has changed, and the line or choice that is showing keeps its own.
  bool changes_language = false;
  bool has_advanced = false;  ///< Since it was started or restored.
  /// The events of the current line that fired before it was restored in other words.
  std::uint64_t fired_events = 0;

  // The call stack. Only the innermost player runs, and the host's handle is the outermost.
  Player* caller = nullptr;
  Player* callee = nullptr;
  std::span<std::byte> callee_memory;
  Time began_at = 0;                   ///< On the clock of the outermost player.
  const char* callee_music = nullptr;  ///< What a callee left playing, until this asset changes it.

  /// Nothing is due before this time, so most frames need not look at the asset. Any call that
  /// changes the state from outside resets it to 0.
  Time idle_until = 0;
  /// The slot of the task that began last, which its event and the host's answer usually ask for.
  std::uint32_t newest_slot = 0;
  /// When a shot last cut in or the play was restored, on the clock of `play`.
  Time last_cut = 0;
  /// The elapsed time when the host last added some, which is that of its last frame.
  Time last_frame = -1;
  /// An answer from the host can cause a cut at the very time of its last frame, so times alone do
  /// not tell. This is kept in the outermost player, and sampling updates it.
  enum class NewCut : std::uint8_t { None, Unseen, Seen };
  mutable NewCut new_cut = NewCut::None;
  /// A cache, which sampling updates even through a const player. Null without a keyed camera.
  ChannelLeg* camera_leg = nullptr;

  /// Whether the play is between its start event and its end event, both included.
  bool showing() const {
    return play.phase >= PlayPhase::Starting && play.phase <= PlayPhase::Ended;
  }

  const Player& outermost() const { return caller != nullptr ? caller->outermost() : *this; }

  wire::Node node() const { return asset[play.node.id]; }

  /// This object, its arrays and its callees, which are all the state that a player has.
  std::span<std::byte> memory() {
    const auto size = static_cast<std::size_t>(size_for(asset)) - (alignof(Player) - 1);
    return {reinterpret_cast<std::byte*>(this), size};
  }

  /// The time that the host knows the present moment by.
  Time elapsed() const { return later(began_at, play.now); }

  std::uint32_t call_depth() const { return caller != nullptr ? caller->call_depth() + 1 : 0; }
};

inline Player& unwrap(cine_player* handle) {
  return *reinterpret_cast<Player*>(handle);
}

inline const Player& unwrap(const cine_player* handle) {
  return *reinterpret_cast<const Player*>(handle);
}

/// The innermost player of the call stack, which is the one that is running.
template <class Handle>
auto& current(Handle* handle) {
  auto* player = &unwrap(handle);
  while (player->callee != nullptr) player = player->callee;
  return *player;
}

/// Unwraps the handle for a call that may make an event due, so the player must stop idling.
inline Player& unwrap_for_change(cine_player* handle) {
  for (Player* level = &unwrap(handle); level != nullptr; level = level->callee)
    level->idle_until = 0;
  return unwrap(handle);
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

inline std::uint32_t task_slots(const wire::AssetView& asset) {
  return kFirstWalkSlot + asset.count(wire::Section::Members) +
         asset.count(wire::Section::CustomKinds);
}

/// Returns to before the start. Settings, bindings and placed marks are kept.
void clear(Player& player);

/// Whether everyone who is needed is in the world.
bool cast_is_there(const Player& player);

/// Copies the flags and variables, and begins at `node`.
void begin(Player& player, wire::NodeId node);

}  // namespace cine::play
