#include "runtime/lua/binding.hpp"

// The `flags` table. The game owns the values.

namespace cine::lua {
namespace {

std::int32_t named_flag(lua_State* state) {
  const char* name = luaL_checkstring(state, 1);
  const cine_world& world = binding_of(state).world;
  return world.flag != nullptr ? world.flag(world.user, name) : 0;
}

// 0 counts as true in Lua, so a flag has a reader for each way in which it is used.
int get_flag(lua_State* state) {
  lua_pushboolean(state, named_flag(state) != 0 ? 1 : 0);
  return 1;
}

int count_flag(lua_State* state) {
  lua_pushinteger(state, named_flag(state));
  return 1;
}

int set_flag(lua_State* state) {
  const char* name = luaL_checkstring(state, 1);
  const Binding& binding = binding_of(state);
  if (binding.host.set_flag == nullptr) luaL_error(state, "this game lets no script set flags");
  store_flag(binding, name, check_flag_value(state, 2, name));
  return 0;
}

}  // namespace

std::int32_t check_flag_value(lua_State* state, int index, const char* name) {
  if (lua_isboolean(state, index)) return lua_toboolean(state, index);
  int is_whole = 0;
  const lua_Integer value = lua_tointegerx(state, index, &is_whole);
  if (is_whole == 0 || value < INT32_MIN || value > INT32_MAX)
    luaL_error(state, "the flag `%s` can be true, false or a whole number of 32 bits", name);
  return static_cast<std::int32_t>(value);
}

void push_flags_table(lua_State* state) {
  static constexpr auto kFunctions =
      std::to_array<luaL_Reg>({{"get", get_flag}, {"count", count_flag}, {"set", set_flag}, {}});
  lua_newtable(state);
  luaL_setfuncs(state, kFunctions.data(), 0);
}

}  // namespace cine::lua
