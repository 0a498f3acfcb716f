#include "runtime/lua/arguments.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace cine::lua {
namespace {

/// Moves past the next letter that counts, and gives it in lower case; NUL at the end.
char next_letter(const char*& text) {
  text += std::strspn(text, "_-");
  const char letter = *text == '\0' ? '\0' : *text++;
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool is_same_word(const char* left, const char* right) {
  for (char letter = next_letter(left); letter == next_letter(right); letter = next_letter(left)) {
    if (letter == '\0') return true;
  }
  return false;
}

int raise_unknown_word(lua_State* state, int index, const char* what, Words words) {
  const char* given = luaL_tolstring(state, index, nullptr);
  lua_pushstring(state, "");
  for (const std::string_view word : words) {
    lua_pushfstring(state, "%s`%s`", lua_rawlen(state, -1) > 0 ? ", " : "", word.data());
    lua_concat(state, 2);
  }
  return luaL_error(state, "`%s` is not %s; those are %s", given, what, lua_tostring(state, -1));
}

}  // namespace

void check_options(lua_State* state, int index, std::initializer_list<std::string_view> known) {
  if (lua_isnoneornil(state, index)) return;
  luaL_checktype(state, index, LUA_TTABLE);
  for (lua_pushnil(state); lua_next(state, index) != 0; lua_pop(state, 1)) {
    const char* key = lua_type(state, -2) == LUA_TSTRING ? lua_tostring(state, -2) : "";
    if (std::ranges::find(known, std::string_view(key)) == known.end())
      raise_unknown_word(state, lua_absindex(state, -2), "an option here", known);
  }
}

int push_option(lua_State* state, int index, const char* name) {
  if (lua_istable(state, index)) return lua_getfield(state, index, name);
  lua_pushnil(state);
  return LUA_TNIL;
}

double number_option(lua_State* state, int index, const char* name, double otherwise) {
  const int type = push_option(state, index, name);
  const double number = lua_tonumber(state, -1);
  lua_pop(state, 1);
  if (type == LUA_TNIL) return otherwise;
  if (type != LUA_TNUMBER || !std::isfinite(number))
    luaL_error(state, "`%s` must be a finite number", name);
  return number;
}

void check_numbers(lua_State* state, int index, const char* what, double* numbers, int count) {
  bool is_valid = lua_istable(state, index) && luaL_len(state, index) == count;
  for (int item = 0; is_valid && item < count; ++item) {
    is_valid = lua_geti(state, index, item + 1) == LUA_TNUMBER;
    numbers[item] = lua_tonumber(state, -1);
    is_valid = is_valid && std::abs(numbers[item]) <= 1e9;
    lua_pop(state, 1);
  }
  if (!is_valid) luaL_error(state, "%s must be a list of %d numbers, within 10^9", what, count);
}

cine_vec3 check_point(lua_State* state, int index, const char* what) {
  std::array<double, 3> point{};
  check_numbers(state, index, what, point.data(), 3);
  return {point[0], point[1], point[2]};
}

bool check_boolean(lua_State* state, int index) {
  luaL_checktype(state, index, LUA_TBOOLEAN);
  return lua_toboolean(state, index) != 0;
}

int check_word(lua_State* state, int index, const char* what, Words words) {
  const char* given = lua_type(state, index) == LUA_TSTRING ? lua_tostring(state, index) : "";
  const auto found = std::ranges::find_if(
      words, [&](std::string_view word) { return is_same_word(word.data(), given); });
  if (found == words.end()) raise_unknown_word(state, lua_absindex(state, index), what, words);
  return static_cast<int>(found - words.begin());
}

}  // namespace cine::lua
