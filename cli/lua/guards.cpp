#include "cli/lua/guards.hpp"

#include <array>

#include "cli/lua/pattern_cost.hpp"
#include "cli/lua/sandbox.hpp"
#include "compiler/base/strings.hpp"

namespace cine::cli {
namespace {

/// Goes on to the function that a guard stands for, in the same call, so that its errors read as
/// they always do. That function may have no upvalues.
int call_original(lua_State* state) {
  return lua_tocfunction(state, lua_upvalueindex(1))(state);
}

int proceed_at_cost(lua_State* state, double steps) {
  LuaSandbox& sandbox = LuaSandbox::of(state);
  sandbox.charge(static_cast<std::uint64_t>(std::clamp(steps, 0.0, 1e18)));
  sandbox.enforce(state);
  return call_original(state);
}

std::string_view text_argument(lua_State* state, int index) {
  std::size_t size = 0;
  const char* text = luaL_checklstring(state, index, &size);
  return {text, size};
}

double integer_argument(lua_State* state, int index) {
  return static_cast<double>(luaL_checkinteger(state, index));
}

/// Repeating nothing takes no memory, and as long as it is asked to.
int guard_rep(lua_State* state) {
  const auto size = static_cast<double>(text_argument(state, 1).size());
  return proceed_at_cost(state, integer_argument(state, 2) * (0.25 + size / 64));
}

/// How many tables a look-up in the argument may pass through, each with no hook.
int chain_length(lua_State* state, int argument) {
  constexpr int kLongestChain = 16;
  const int top = lua_gettop(state);
  int length = 0;
  for (const char* event : {"__index", "__newindex"}) {
    if (argument <= top) lua_pushvalue(state, argument);
    while (argument <= top && luaL_getmetafield(state, -1, event) != LUA_TNIL) {
      if (++length > kLongestChain)
        luaL_argerror(state, argument, "too long a chain of metatables");
      lua_remove(state, -2);
    }
    lua_settop(state, top);
  }
  return length;
}

/// For `concat` and `unpack`, whose work the limit on memory bounds.
int guard_read(lua_State* state) {
  chain_length(state, 1);
  return call_original(state);
}

int guard_move(lua_State* state) {
  const lua_Integer first = luaL_checkinteger(state, 2);
  const lua_Integer last = luaL_checkinteger(state, 3);
  const lua_Unsigned span = static_cast<lua_Unsigned>(last) - static_cast<lua_Unsigned>(first);
  const int lookups = 1 + chain_length(state, 1) + chain_length(state, 5);
  return proceed_at_cost(state, last > first ? static_cast<double>(span) * lookups : 0);
}

/// For `insert` and `remove`, which shift all that follows. A sparse table can have any length.
template <int ArgumentsWithPlace>
int guard_shift(lua_State* state) {
  luaL_checktype(state, 1, LUA_TTABLE);
  if (luaL_getmetafield(state, 1, "__len") != LUA_TNIL)
    return luaL_argerror(state, 1, "it is read-only, or has `__len`");
  if (lua_gettop(state) < ArgumentsWithPlace || lua_isnil(state, 2)) return call_original(state);
  const lua_Unsigned length = lua_rawlen(state, 1);
  const auto place = static_cast<lua_Unsigned>(luaL_checkinteger(state, 2));
  return proceed_at_cost(
      state,
      place < length ? static_cast<double>(length - place) * (0.5 + chain_length(state, 1)) : 0);
}

std::size_t start_offset(lua_State* state, int index, std::size_t size) {
  const lua_Integer start = luaL_optinteger(state, index, 1);
  const auto length = static_cast<lua_Integer>(size);
  if (start >= 0) return static_cast<std::size_t>(std::clamp<lua_Integer>(start - 1, 0, length));
  return start < -length ? 0 : static_cast<std::size_t>(length + start);
}

int proceed_to_search(lua_State* state, Search search) {
  const std::string_view subject = text_argument(state, 1);
  const std::size_t start = search == Search::Replace ? 0 : start_offset(state, 3, subject.size());
  const std::uint64_t cost = search_cost(subject, start, text_argument(state, 2), search,
                                         LuaSandbox::of(state).steps_left());
  return proceed_at_cost(state, static_cast<double>(cost));
}

template <Search Kind>
int guard_search(lua_State* state) {
  return proceed_to_search(state, Kind);
}

int guard_find(lua_State* state) {
  const bool has_specials = text_argument(state, 2).find_first_of("^$*+?.([%-") != kNowhere;
  const bool is_plain = lua_toboolean(state, 4) != 0 || !has_specials;
  return proceed_to_search(state, is_plain ? Search::Plain : Search::First);
}

/// Each match also runs through the replacement, which need not add a byte.
int guard_gsub(lua_State* state) {
  if (lua_type(state, 3) == LUA_TSTRING) {
    const std::string_view replacement = text_argument(state, 3);
    const auto captures = static_cast<std::uint64_t>(std::ranges::count(replacement, '%'));
    LuaSandbox::of(state).charge((text_argument(state, 1).size() + 1) * (captures / 8));
  }
  return proceed_to_search(state, Search::Replace);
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
  luaL_argcheck(state, text_argument(state, 1).size() <= kLongestChunk, 1, "more than 64 KB");
  lua_settop(state, std::max(lua_gettop(state), 3));
  lua_pushliteral(state, "t");
  lua_replace(state, 3);
  return call_original(state);
}

int guard_collectgarbage(lua_State* state) {
  static constexpr std::array<const char*, 4> kAllowed{"collect", "count", "step", nullptr};
  const bool counts = luaL_checkoption(state, 1, "collect", kAllowed.data()) == 1;
  return proceed_at_cost(state, counts ? 0 : 16.0 * lua_gc(state, LUA_GCCOUNT));
}

int print_to_host(lua_State* state) {
  const int count = lua_gettop(state);
  lua_pushliteral(state, "");
  for (int index = 1; index <= count; ++index) {
    lua_pushstring(state, index > 1 ? " " : "");
    luaL_tolstring(state, index, nullptr);
    lua_concat(state, 3);
  }
  LuaSandbox& sandbox = LuaSandbox::of(state);
  const std::string_view text = text_argument(state, -1);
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
    {"string", "rep", guard_rep},
    {"string", "find", guard_find},
    {"string", "match", guard_search<Search::First>},
    {"string", "gmatch", guard_search<Search::Each>},
    {"string", "gsub", guard_gsub},
    {"table", "concat", guard_read},
    {"table", "unpack", guard_read},
    {"table", "move", guard_move},
    {"table", "insert", guard_shift<3>},
    {"table", "remove", guard_shift<2>},

});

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
