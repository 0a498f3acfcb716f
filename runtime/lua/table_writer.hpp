#pragma once

#include <array>
#include <cmath>
#include <initializer_list>
#include <lua.hpp>
#include <string_view>

#include "cine/cine.h"

namespace cine::lua {

/// Builds nested tables on the stack, with the calls by which JSON is written. The outermost value
/// stays there. Any call may raise an error for want of memory.
class TableWriter {
 public:
  explicit TableWriter(lua_State* state) : state_(state) {}

  TableWriter& key(std::string_view name) {
    lua_pushlstring(state_, name.data(), name.size());
    return *this;
  }

  TableWriter& begin_object() { return open(kKeyed); }
  TableWriter& begin_list() { return open(0); }
  TableWriter& end_object() { return close(); }
  TableWriter& end_list() { return close(); }

  TableWriter& null() {
    lua_pushnil(state_);
    return store();
  }

  TableWriter& flag(bool value) {
    lua_pushboolean(state_, value ? 1 : 0);
    return store();
  }

  TableWriter& text(std::string_view value) { return key(value).store(); }
  TableWriter& text_or_null(const char* value) { return value != nullptr ? text(value) : null(); }

  /// A whole number becomes an integer, so that it prints without a point.
  TableWriter& number(double value) {
    if (std::abs(value) < 1e15 && value == std::floor(value)) {
      lua_pushinteger(state_, static_cast<lua_Integer>(value));
    } else {
      lua_pushnumber(state_, value);
    }
    return store();
  }

  TableWriter& seconds(cine_time time) {
    return time == CINE_NO_TIME || time == CINE_NEVER ? null() : number(cine_to_seconds(time));
  }

  /// Always text, even where it was written as a number.
  TableWriter& node_id(std::string_view id) { return text(id); }

  TableWriter& numbers(std::initializer_list<double> values) {
    begin_list();
    for (const double value : values) number(value);
    return end_list();
  }

  TableWriter& point(const cine_vec3& value) { return numbers({value.x, value.y, value.z}); }

  /// Takes the value on top of the stack as the next one.
  TableWriter& store() {
    if (depth_ == 0) return *this;
    lua_Integer& items = items_[depth_ - 1];
    if (items == kKeyed) {
      lua_rawset(state_, -3);
    } else {
      lua_rawseti(state_, -2, ++items);
    }
    return *this;
  }

 private:
  static constexpr lua_Integer kKeyed = -1;

  TableWriter& open(lua_Integer items) {
    luaL_checkstack(state_, 4, nullptr);
    lua_newtable(state_);
    items_[depth_++] = items;
    return *this;
  }

  TableWriter& close() {
    --depth_;
    return store();
  }

  lua_State* state_;
  std::array<lua_Integer, 12> items_{};  ///< For each open table, its length if it is a list.
  std::size_t depth_ = 0;
};

}  // namespace cine::lua
