#pragma once

#include "compiler/base/graph.hpp"
#include "compiler/ir/asset.hpp"

namespace cine::flow {

/// An asset's control-flow graph, which ignores conditions. Its vertices are the nodes, and the
/// label of an edge is its option, if it has one.
struct Links {
  explicit Links(const ir::Asset& asset);

  Graph graph;
  Components components;
  std::vector<std::uint32_t> entries;  ///< The node of each entry that has one.
  std::vector<bool> is_reached;        ///< For each node, whether links lead to it from an entry.
};

/// Marks a node and all that it leads to, as far as they are not marked yet, and returns those.
std::vector<wire::NodeId> claim_nodes(const Graph& links, wire::NodeId first,
                                      std::vector<bool>& is_claimed);

}  // namespace cine::flow
