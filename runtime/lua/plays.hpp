#pragma once

#include "runtime/lua/binding.hpp"

// Starting, stopping and running the plays, on one clock with the director.

namespace cine::lua {

/// Returns null if no play of that kind is live.
PlaySlot* live_play(Binding& binding, PlayKind kind);

struct StartRequest {
  const cine_asset* asset = nullptr;
  const char* entry = nullptr;
  const void* snapshot = nullptr;  ///< If set, the play resumes from this and ignores `entry`.
  std::size_t snapshot_size = 0;
  cine_restored* restored = nullptr;
};

/// Starts a play, which on success replaces the live one of its kind. Raises a Lua error if memory
/// runs out.
cine_status start(lua_State* state, const StartRequest& request);

/// The play gets no more time. What is due in its node, and the rest of a line that has begun,
/// still arrives.
void stop(PlaySlot& play);

/// Frees a slot at once, with no event.
void drop(Binding& binding, PlaySlot& play);

/// Delivers every event that is due now. Inside a handler it does nothing, as the outer call will
/// deliver them.
void deliver(lua_State* state, Binding& binding);

/// Calls `deliver` on behalf of a script. In a coroutine it does nothing, as a handler may want to
/// resume that coroutine.
void deliver_to_caller(lua_State* state);

void advance(lua_State* state, Binding& binding, cine_time elapsed);

/// How long it is until something happens by itself; `CINE_NEVER` if nothing will.
cine_time time_to_next(const Binding& binding);

/// Adds two times that are not negative, saturating at `CINE_NEVER`.
inline cine_time saturating_add(cine_time first, cine_time second) {
  return second > CINE_NEVER - first ? CINE_NEVER : first + second;
}

}  // namespace cine::lua
