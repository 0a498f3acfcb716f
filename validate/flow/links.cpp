#include "validate/flow/links.hpp"

namespace cine::flow {

Links::Links(const ir::Asset& asset) {
  graph.reserve(asset.nodes.size(), asset.nodes.size() + asset.options.size());
  for (const ir::Node& node : asset.nodes.rows()) {
    if (node.next) graph.add_edge({node.next.index});
    for (const wire::OptionId option : node.options) {
      if (const wire::NodeId next = asset.options[option].next)
        graph.add_edge({next.index, option.index});
    }
    graph.close_vertex();
  }
  components = Components(graph);
  for (const wire::Entry& entry : asset.entries.rows()) {
    if (entry.node) entries.push_back(entry.node.index);
  }
  is_reached = graph.reached_from(entries);
}

std::vector<wire::NodeId> claim_nodes(const Graph& links, wire::NodeId first,
                                      std::vector<bool>& is_claimed) {
  std::vector<wire::NodeId> claimed;
  const auto claim = [&](std::uint32_t node) {
    if (!is_claimed[node]) claimed.push_back({node});
    is_claimed[node] = true;
  };
  claim(first.index);
  std::size_t followed = 0;
  while (followed < claimed.size()) {
    const wire::NodeId node = claimed[followed++];
    for (const Edge& edge : links.edges(node.index)) claim(edge.to);
  }
  return claimed;
}

}  // namespace cine::flow
