#pragma once

#include <array>
#include <cstdint>
#include <lua.hpp>

#include "cine/lua.h"

// The state of the script API, which lives in a userdata in Lua's registry.
//
// Lua's errors jump past destructors, so nothing in this folder has one.

namespace cine::lua {

enum class PlayKind : std::uint8_t { Dialogue, Cutscene };

struct PlaySlot {
  enum class Status : std::uint8_t {
    Waiting,  ///< None of its events has been taken.
    Running,
    Stopping,        ///< It gets no more time, but still delivers the events that are due.
    CompletingLine,  ///< It is stopping, and the line that was being typed has been completed.
    Ended,
  };

  cine_player* player = nullptr;  ///< Null while the slot is free.
  PlayKind kind = PlayKind::Dialogue;
  Status status = Status::Waiting;
  /// Older plays have lower numbers, and their events are delivered first.
  std::uint64_t number = 0;
  cine_time synced_time = 0;  ///< The player's time that the binding's clock accounts for.

  bool skips = false;  ///< Whether to skip the play as soon as it has begun.

  bool is_live() const { return player != nullptr && status <= Status::Running; }
};

/// There are slots for the two live plays, and for those that they have replaced in the same
/// instant.
inline constexpr int kSlots = 32;

/// The index of the listeners' table among the userdata's user values. The values before it hold
/// the memory of each slot's player.
inline constexpr int kListenersValue = kSlots + 1;

struct Binding {
  cine_lua_host host{};
  cine_world world{};
  std::array<PlaySlot, kSlots> plays{};
  std::uint64_t plays_begun = 0;
  cine_time now = 0;
  bool is_delivering = false;
  /// The number of the play whose camera the director has been told of, or 0.
  std::uint64_t camera_holder = 0;
};

/// Pushes the binding's userdata, or nil.
Binding* push_binding(lua_State* state);

/// Null unless the library is open in this state.
Binding* find_binding(lua_State* state);

/// Returns the binding to a function that scripts call, which can only run if there is one.
inline Binding& binding_of(lua_State* state) {
  return *find_binding(state);
}

template <class Struct>
Struct with_size() {
  Struct value{};
  value.size = sizeof value;
  return value;
}

cine_asset_info info_of(const cine_asset* asset);

/// Pushes the table that has the API and the scripts' handlers.
void push_environment(lua_State* state);

/// Raises an error if the host has no such asset.
const cine_asset* load_asset(lua_State* state, const char* path);

/// Gives the host a warning, with the location of the calling script. `format` is as for
/// `lua_pushfstring`.
void warn(lua_State* state, const char* format, const char* name);

// Each pushes one of the global tables.
void push_camera_table(lua_State* state);
void push_dialogue_table(lua_State* state);
void push_cutscene_table(lua_State* state);
void push_flags_table(lua_State* state);
void push_events_table(lua_State* state);

}  // namespace cine::lua
