#pragma once

#include "runtime/lua/binding.hpp"

namespace cine::lua {

/// The tokens that scripts see have the play's number above this many bits, so that one play's
/// token never matches another's task.
inline constexpr unsigned kTokenBits = 32;

/// Calls a `Script` action's function, then `on_event`, then the listeners; or has a global answer
/// a function of the game. Their errors go to the host, and none is raised. `player` is null for an
/// event of the director, and `play` is 0 for a play that the binding did not start.
void call_handlers(lua_State* state, const Binding& binding, cine_player* player,
                   std::uint64_t play, const cine_event& event);

}  // namespace cine::lua
