#pragma once

#include "runtime/lua/binding.hpp"

// The values of flags, variables and functions, between Lua and the C API.

namespace cine::lua {

/// A flag's value as a script writes it: a boolean or an integer.
std::int32_t check_flag_value(lua_State* state, int index, const char* name);

/// A boolean, a number or a string, whose text is borrowed. Anything else is of the kind NULL,
/// which no call accepts.
cine_value to_value(lua_State* state, int index);

/// Likewise for a variable of this kind. As with a flag, 0 and 1 serve for false and true.
cine_value to_variable_value(lua_State* state, int index, cine_value_kind kind);

void push_value(lua_State* state, const cine_value& value);

/// Raises the error for the value at `index`, which a variable or a function of this kind has
/// refused. `subject` is as for `lua_pushfstring`, with `name`.
int raise_wrong_value(lua_State* state, int index, const char* subject, const char* name,
                      cine_value_kind kind);

/// Whether the asset has this name as a flag, and not as a variable.
bool is_flag_of(const cine_asset* asset, const char* name);

/// Tells the host what a play of `asset` has set, unless that is a variable of the host's store.
void store_flag(const Binding& binding, const cine_asset* asset, const char* name,
                std::int32_t value);

}  // namespace cine::lua
