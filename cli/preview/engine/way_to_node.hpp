#pragma once

#include "cli/preview/engine/route.hpp"
#include "compiler/base/json_writer.hpp"

namespace cine::cli::preview {

/// Searches for the shortest way to a node of a route's only play, which must have no choices and
/// no answers yet. It writes those that it finds into an open object. They are empty if the play
/// comes to the node unasked, or if there is no way.
void write_way_to_node(const Route& route, wire::NodeId goal, JsonWriter& json);

}  // namespace cine::cli::preview
