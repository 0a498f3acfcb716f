#pragma once

#include "cli/preview/shoot.hpp"
#include "compiler/base/json_writer.hpp"

namespace cine::cli::preview {

/// The nodes and their ways on, as a list. Without footage the asset may be faulty.
void write_nodes(const ir::Asset& asset, const Footage* footage, const LineIndex& lines,
                 JsonWriter& json);

/// The members of an open object that a play-through goes by: the ways that flags leave open from
/// each state of the story, so that the page need not know what a flag is.
void write_states(const ir::Asset& asset, const flow::Flow& flow, JsonWriter& json);

/// Likewise, the longest route and the loop that has no bound.
void write_longest_route(const ir::Asset& asset, JsonWriter& json);

}  // namespace cine::cli::preview
