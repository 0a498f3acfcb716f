#include "cli/lua/guards.hpp"

#include <array>

#include "cli/lua/sandbox.hpp"

namespace cine::cli {
namespace {

/// Calls the function that a guard replaces, in the same call, so that its errors read as
/// they always do. That function may have no upvalues.
int call_original(lua_State* state) {
  return lua_tocfunction(state, lua_upvalueindex(1))(state);
}

/// Lua runs finalizers with no hook, so nothing could stop one.
int guard_setmetatable(lua_State* state) {
  if (lua_istable(state, 2)) {
    lua_pushliteral(state, "__gc");
    if (lua_rawget(state, 2) != LUA_TNIL) return luaL_argerror(state, 2, "`__gc` is not allowed");
    lua_pop(state, 1);
  }
  return call_original(state);
}

/// The compiler has no hook, and takes quadratic time over some texts.
int guard_load(lua_State* state) {
  constexpr std::size_t kLongestChunk = 65536;
  std::size_t size = 0;
  luaL_checklstring(state, 1, &size);
  luaL_argcheck(state, size <= kLongestChunk, 1, "more than 64 KB");
  lua_settop(state, std::max(lua_gettop(state), 3));
  lua_pushliteral(state, "t");
  lua_replace(state, 3);
  return call_original(state);
}

int guard_collectgarbage(lua_State* state) {
  static constexpr std::array<const char*, 4> kAllowed{"collect", "count", "step", nullptr};
  luaL_checkoption(state, 1, "collect", kAllowed.data());
  LuaSandbox::of(state).begin_operation(state);
  return call_original(state);
}

int print_to_host(lua_State* state) {
  const int count = lua_gettop(state);
  luaL_Buffer line;
  luaL_buffinit(state, &line);
  for (int index = 1; index <= count; ++index) {
    if (index > 1) luaL_addstring(&line, " ");
    luaL_tolstring(state, index, nullptr);
    luaL_addvalue(&line);
  }
  LuaSandbox& sandbox = LuaSandbox::of(state);
  const std::string_view text(luaL_buffaddr(&line), luaL_bufflen(&line));
  sandbox.charge(1000 + 10 * text.size());
  sandbox.enforce(state);
  if (sandbox.print) sandbox.print(text);
  return 0;
}

struct Guard {
  const char* library;
  const char* name;
  lua_CFunction function;  ///< Null takes the function away.
};

constexpr auto kGuards = std::to_array<Guard>({
    {"_G", "dofile", nullptr},
    {"_G", "loadfile", nullptr},
    {"_G", "warn", nullptr},
    {"_G", "load", guard_load},
    {"_G", "print", print_to_host},
    {"_G", "setmetatable", guard_setmetatable},
    {"_G", "collectgarbage", guard_collectgarbage},
    {"string", "dump", nullptr},
});

/// Gives the functions that can loop for long with no hook. Repeating an empty string takes no
/// memory, a sparse table can have any length, and a look-up can pass through many metatables.
constexpr const char* kLoopingFunctions = R"(return string.find, string.match, string.gsub,
    string.gmatch("", ""), string.rep, table.concat, table.insert, table.move, table.remove,
    table.sort, table.unpack)";

void register_looping_functions(lua_State* state) {
  const int top = lua_gettop(state);
  if (luaL_dostring(state, kLoopingFunctions)) lua_error(state);
  for (; lua_gettop(state) > top; lua_pop(state, 1))
    LuaSandbox::of(state).allow_interrupting(lua_tocfunction(state, -1));
}

constexpr auto kLibraries = std::to_array<luaL_Reg>({
    {LUA_GNAME, luaopen_base},
    {LUA_COLIBNAME, luaopen_coroutine},
    {LUA_MATHLIBNAME, luaopen_math},
    {LUA_STRLIBNAME, luaopen_string},
    {LUA_TABLIBNAME, luaopen_table},
    {LUA_UTF8LIBNAME, luaopen_utf8},
});

}  // namespace

void open_guarded_libraries(lua_State* state) {
  for (const luaL_Reg& library : kLibraries) {
    luaL_requiref(state, library.name, library.func, 1);
    lua_pop(state, 1);
  }
  register_looping_functions(state);
  for (const Guard& guard : kGuards) {
    lua_getglobal(state, guard.library);
    if (guard.function == nullptr) {
      lua_pushnil(state);
    } else {
      lua_getfield(state, -1, guard.name);
      lua_pushcclosure(state, guard.function, 1);
    }
    lua_setfield(state, -2, guard.name);
    lua_pop(state, 1);
  }
  LuaSandbox::push_embedded(state, "lua/guards.lua");
  lua_pushcfunction(state, [](lua_State* asking) {
    lua_pushboolean(asking, LuaSandbox::of(asking).halted() ? 1 : 0);
    return 1;
  });
  lua_call(state, 1, 0);
}

}  // namespace cine::cli
