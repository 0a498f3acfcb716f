#pragma once

#include "cine/cine.h"
#include "compiler/ir/asset.hpp"
#include "validate/flow/links.hpp"
#include "validate/flow/prover.hpp"

namespace cine::cli::preview {

/// A recording of each node, as JSON.
struct Recordings {
  std::vector<std::string> by_node;
  std::vector<std::string> plays;  ///< The `cine play` commands that were recorded.
};

/// Plays an asset without a game until every node has been seen: along a route that reaches it, or
/// failing that from the node itself, for which the asset gains entries. `rig` may be null.
Recordings record_nodes(ir::Asset& asset, const flow::Links& links, const flow::Prover& prover,
                        const cine_asset* rig, const LineIndex& lines);

}  // namespace cine::cli::preview
