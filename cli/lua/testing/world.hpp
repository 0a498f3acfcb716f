#pragma once

#include "cli/lua/headless_game.hpp"

namespace cine::cli {

/// An id that a test gave to `world` when no known asset had it, and where it did so.
struct UnresolvedId {
  std::string id;
  ScriptFault location;
};

struct TestWorld {
  HeadlessGame& game;
  AssetLibrary& library;
  std::vector<UnresolvedId> unresolved_ids;
};

/// The error for the first of the ids that nothing has. A test may place someone before it loads
/// the asset that has them, so this is asked only after the test has run.
std::optional<ScriptFault> unknown_id_fault(std::span<const UnresolvedId> ids,
                                            const AssetLibrary& library);

/// Sets the global `world`, with those of its functions that are not in testing.lua. `world` must
/// last as long as they can be called.
void open_world_table(lua_State* state, TestWorld& world);

/// For testing.lua: gives the seconds until something happens by itself, or nil.
int time_to_next_event(lua_State* state);

/// Pushes a function that returns whether a name is a variable, or a flag that is used or set.
void push_is_known_flag(lua_State* state, TestWorld& world);

}  // namespace cine::cli
