#pragma once

#include <lua.hpp>

#include "compiler/ir/asset.hpp"
#include "compiler/read/outline/outline.hpp"

namespace cine::cli {

/// The texts of a cue sheet without an engine's tags. It is empty for a dialogue, whose texts have
/// lost them already.
std::vector<std::string> texts_without_tags(const ir::Asset& asset);

/// Pushes two tables: the asset as house rules see it, and one that gives, for each of its tables
/// that can be blamed, the address of its `Place`. It may raise an error for want of memory.
/// Unless `shown` is empty, it takes the place of the asset's texts.
void push_asset_view(lua_State* state, const ir::Asset& asset, const read::Outline& metadata,
                     std::span<const std::string> shown, std::string_view path);

}  // namespace cine::cli
