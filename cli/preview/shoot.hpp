#pragma once

#include "cine/cine.h"
#include "compiler/ir/asset.hpp"
#include "validate/flow/state_graph.hpp"

namespace cine::cli::preview {

/// A take of each node, as JSON.
struct Footage {
  std::vector<std::string> takes;
  std::vector<std::string> plays;  ///< The `cine play` commands that the takes are parts of.
};

/// Plays an asset without a game until every node has been seen: along a route that reaches it, or
/// failing that from the node itself, for which the asset gains entries. `rig` may be null.
Footage shoot(ir::Asset& asset, const flow::StateGraph& story, const cine_asset* rig,
              const LineIndex& lines);

}  // namespace cine::cli::preview
