#include "runtime/lua/values.hpp"

#include <cmath>
#include <cstring>

#include "runtime/lua/table_writer.hpp"
#include "runtime/trace/short_number.hpp"

namespace cine::lua {

std::int32_t check_flag_value(lua_State* state, int index, const char* name) {
  if (lua_isboolean(state, index)) return lua_toboolean(state, index);
  int is_whole = 0;
  const lua_Integer value = lua_tointegerx(state, index, &is_whole);
  if (is_whole == 0 || value < INT32_MIN || value > INT32_MAX)
    luaL_error(state, "the flag `%s` can be true, false or a whole number of 32 bits", name);
  return static_cast<std::int32_t>(value);
}

cine_value to_value(lua_State* state, int index) {
  auto value = with_size<cine_value>();
  const int type = lua_type(state, index);
  if (type == LUA_TBOOLEAN) {
    value.kind = CINE_VALUE_BOOL;
    value.number = lua_toboolean(state, index);
  } else if (type == LUA_TNUMBER) {
    value.kind = CINE_VALUE_NUMBER;
    value.number = lua_tonumber(state, index);
  } else if (type == LUA_TSTRING) {
    value.kind = CINE_VALUE_TEXT;
    value.text = lua_tostring(state, index);
  }
  return value;
}

cine_value to_variable_value(lua_State* state, int index, cine_value_kind kind) {
  cine_value value = to_value(state, index);
  const bool is_bit = value.kind == CINE_VALUE_NUMBER && (value.number == 0 || value.number == 1);
  if (kind == CINE_VALUE_BOOL && is_bit) value.kind = kind;
  return value;
}

void push_value(lua_State* state, const cine_value& value) {
  TableWriter writer(state);
  switch (value.kind) {
    case CINE_VALUE_BOOL: writer.flag(value.number != 0); break;
    case CINE_VALUE_NUMBER: writer.number(trace::short_number(value.number)); break;
    default: writer.text_or_null(value.text);
  }
}

int raise_wrong_value(lua_State* state, int index, const char* subject, const char* name,
                      cine_value_kind kind) {
  const cine_value given = to_value(state, index);
  const char* shown = given.kind != CINE_VALUE_NULL ? luaL_tolstring(state, index, nullptr)
                                                    : luaL_typename(state, index);
  const bool is_of_that_kind = given.kind == kind;
  const char* wanted = "true or false";
  if (kind == CINE_VALUE_NUMBER) wanted = "a number";
  if (kind == CINE_VALUE_TEXT) wanted = "a string";
  if (is_of_that_kind && kind == CINE_VALUE_NUMBER)
    wanted = std::isfinite(given.number) ? "a whole number" : "a finite number";
  const char* named = lua_pushfstring(state, subject, name);
  if (is_of_that_kind && kind == CINE_VALUE_TEXT)
    return luaL_error(state, "%s cannot be `%s`", named, shown);
  return luaL_error(state, "%s must be %s, not `%s`", named, wanted, shown);
}

bool is_flag_of(const cine_asset* asset, const char* name) {
  for (std::uint32_t index = 0; cine_asset_flag(asset, index) != nullptr; ++index) {
    if (std::strcmp(cine_asset_flag(asset, index), name) == 0) return true;
  }
  return false;
}

void store_flag(const Binding& binding, const cine_asset* asset, const char* name,
                std::int32_t value) {
  const cine_lua_host& host = binding.host;
  auto stored = with_size<cine_value>();
  if (cine_store_get(host.store, name, &stored) == CINE_OK && !is_flag_of(asset, name)) return;
  if (host.set_flag != nullptr) host.set_flag(host.user, name, value);
}

}  // namespace cine::lua
