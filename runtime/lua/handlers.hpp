#pragma once

#include "runtime/lua/binding.hpp"

namespace cine::lua {

/// To scripts, a token has its play's number above this many bits, so that it fits no other play.
inline constexpr unsigned kTokenBits = 32;

/// Calls a `Script` action's function, then `on_event`, then the listeners. It raises no error:
/// each of theirs goes to the host. `player` is null for an event of the director, and `play`
/// is 0 unless it is the number of one of ours.
void call_handlers(lua_State* state, const Binding& binding, const cine_player* player,
                   std::uint64_t play, const cine_event& event);

}  // namespace cine::lua
