#pragma once

#include "runtime/lua/binding.hpp"

// Starting, stopping and running the plays, on one clock with the director.

namespace cine::lua {

/// Null if none of that sort is playing.
PlaySlot* live_play(Binding& binding, PlayKind kind);

struct StartRequest {
  const cine_asset* asset = nullptr;
  const char* entry = nullptr;
  const void* snapshot = nullptr;  ///< To resume from, in place of the entry.
  std::size_t snapshot_size = 0;
  cine_restored* restored = nullptr;
};

/// Replaces the live play of the asset's sort, unless it fails. Raises an error for want of memory.
cine_status start(lua_State* state, const StartRequest& request);

/// The play gets no more time. What is due in its node, and the rest of a line that has begun,
/// still arrives.
void stop(PlaySlot& play);

/// Frees a slot at once, with no event.
void drop(Binding& binding, PlaySlot& play);

/// Hands out every event that is due now. From inside a handler it does nothing, as the events
/// behind that one are on their way.
void deliver(lua_State* state, Binding& binding);

/// The same for a script's call. In a coroutine it does nothing, as a handler may want to resume
/// it.
void deliver_to_caller(lua_State* state);

void advance(lua_State* state, Binding& binding, cine_time elapsed);

/// How long it is until something happens by itself; `CINE_NEVER` if nothing will.
cine_time time_to_next(const Binding& binding);

/// Of two times that are not negative, stopping at `CINE_NEVER`.
inline cine_time saturating_add(cine_time first, cine_time second) {
  return second > CINE_NEVER - first ? CINE_NEVER : first + second;
}

}  // namespace cine::lua
