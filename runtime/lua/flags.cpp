#include <algorithm>
#include <cstring>

#include "runtime/lua/values.hpp"

// The `flags` table. The host's store has the variables, and the game owns the flags.

namespace cine::lua {
namespace {

/// The variable that the first argument names, or else the flag.
cine_value named_value(lua_State* state) {
  const char* name = luaL_checkstring(state, 1);
  const Binding& binding = binding_of(state);
  auto value = with_size<cine_value>();
  if (cine_store_get(binding.host.store, name, &value) == CINE_OK) return value;
  const cine_world& world = binding.world;
  value.kind = CINE_VALUE_NUMBER;
  value.number = world.flag != nullptr ? world.flag(world.user, name) : 0;
  return value;
}

// 0 counts as true in Lua, so a flag has a reader for each way in which it is used.
int get_flag(lua_State* state) {
  const cine_value value = named_value(state);
  const bool holds = value.kind == CINE_VALUE_TEXT ? value.text[0] != '\0' : value.number != 0;
  lua_pushboolean(state, holds ? 1 : 0);
  return 1;
}

int count_flag(lua_State* state) {
  const cine_value value = named_value(state);
  if (value.kind == CINE_VALUE_TEXT)
    luaL_error(state, "`%s` is a text; read it with `flags.value`", value.name);
  lua_pushinteger(state,
                  static_cast<lua_Integer>(std::clamp<double>(value.number, INT32_MIN, INT32_MAX)));
  return 1;
}

int get_value(lua_State* state) {
  push_value(state, named_value(state));
  return 1;
}

bool is_same_value(const cine_value& left, const cine_value& right) {
  if (left.text == nullptr || right.text == nullptr) return left.number == right.number;
  return std::strcmp(left.text, right.text) == 0;
}

/// A play goes by its own copy, as the proofs of `cine check` assume.
void warn_if_unseen(lua_State* state, const char* name) {
  for (const PlaySlot& play : binding_of(state).plays) {
    auto seen = with_size<cine_value>();
    if (play.status != PlaySlot::Status::Running ||
        cine_player_variable(play.player, name, &seen) != CINE_OK ||
        is_same_value(seen, named_value(state)))
      continue;
    return warn(state, "the running dialogue does not see this change of `%s`; set it at an await",
                name);
  }
}

int set_flag(lua_State* state) {
  const char* name = luaL_checkstring(state, 1);
  lua_settop(state, 2);
  const cine_lua_host& host = binding_of(state).host;
  auto stored = with_size<cine_value>();
  if (cine_store_get(host.store, name, &stored) == CINE_OK) {
    const cine_value value = to_variable_value(state, 2, stored.kind);
    if (cine_store_set(host.store, name, &value) != CINE_OK)
      raise_wrong_value(state, 2, "the variable `%s`", name, stored.kind);
  } else if (host.set_flag != nullptr) {
    host.set_flag(host.user, name, check_flag_value(state, 2, name));
  } else {
    luaL_error(state, "this game lets no script set flags");
  }
  warn_if_unseen(state, name);
  return 0;
}

int set_seed(lua_State* state) {
  const auto seed = static_cast<std::uint64_t>(luaL_checkinteger(state, 1));
  if (cine_store_set_seed(binding_of(state).host.store, seed) != CINE_OK)
    luaL_error(state, "this game gives its scripts no store");
  return 0;
}

}  // namespace

void push_flags_table(lua_State* state) {
  static constexpr auto kFunctions = std::to_array<luaL_Reg>({
      {"get", get_flag},
      {"count", count_flag},
      {"value", get_value},
      {"set", set_flag},
      {"seed", set_seed},
      {},
  });
  lua_newtable(state);
  luaL_setfuncs(state, kFunctions.data(), 0);
}

}  // namespace cine::lua
