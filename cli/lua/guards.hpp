#pragma once

#include <lua.hpp>

namespace cine::cli {

/// Opens the parts of the standard library that a sandbox may have, with guards on those that could
/// escape its limits. guards.lua has the ones that are best written in Lua.
void open_guarded_libraries(lua_State* state);

}  // namespace cine::cli
