#pragma once

#include "validate/driver/script_engine.hpp"

namespace cine::cli {

/// Lua, as the driver's scripting language.
const driver::ScriptEngine& lua_engine();

}  // namespace cine::cli
