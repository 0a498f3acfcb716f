#pragma once

#include <initializer_list>
#include <lua.hpp>
#include <span>
#include <string_view>

#include "cine/cine.h"

// Reading what a script passes. Each raises an error that names what was wrong.

namespace cine::lua {

/// Each word must be a string literal, so that it ends with a NUL.
using Words = std::span<const std::string_view>;

/// Checks an optional table, whose keys must be among `known`, so that a misspelling is not
/// ignored.
void check_options(lua_State* state, int index, std::initializer_list<std::string_view> known);

/// Pushes one of the options, or nil, and gives its type.
int push_option(lua_State* state, int index, const char* name);

double number_option(lua_State* state, int index, const char* name, double otherwise);

/// The numbers of the list at `index`, of which there must be `count`.
void check_numbers(lua_State* state, int index, const char* what, double* numbers, int count);

cine_vec3 check_point(lua_State* state, int index, const char* what);

bool check_boolean(lua_State* state, int index);

/// The index in `words` of the text at `index` on the stack, ignoring case, `_` and `-`.
int check_word(lua_State* state, int index, const char* what, Words words);

}  // namespace cine::lua
