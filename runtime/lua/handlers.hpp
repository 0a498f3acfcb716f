#pragma once

#include "runtime/lua/binding.hpp"

namespace cine::lua {

/// Calls a `Script` action's function, then `on_event`, then the listeners. It raises no error:
/// each of theirs goes to the host. `player` is null for an event of the director.
void call_handlers(lua_State* state, const Binding& binding, const cine_player* player,
                   const cine_event& event);

}  // namespace cine::lua
