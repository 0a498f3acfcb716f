#include "compiler/base/graph.hpp"

#include <algorithm>
#include <numeric>

namespace cine {

Graph Graph::filtered(const std::function<bool(std::uint32_t, const Edge&)>& keeps) const {
  Graph kept;
  kept.ends_.reserve(ends_.size());
  for (std::uint32_t vertex = 0; vertex < size(); ++vertex) {
    for (const Edge& edge : edges(vertex)) {
      if (keeps(vertex, edge)) kept.add_edge(edge);
    }
    kept.close_vertex();
  }
  return kept;
}

Graph Graph::reversed() const {
  Graph turned;
  turned.edges_.resize(edges_.size());
  turned.ends_.assign(ends_.size(), 0);
  for (const Edge& edge : edges_) ++turned.ends_[edge.to + 1];
  std::partial_sum(turned.ends_.begin(), turned.ends_.end(), turned.ends_.begin());
  std::vector<std::uint32_t> next = turned.ends_;
  for (std::uint32_t vertex = 0; vertex < size(); ++vertex) {
    for (const Edge& edge : edges(vertex)) turned.edges_[next[edge.to]++] = {vertex, edge.label};
  }
  return turned;
}

std::vector<bool> Graph::reached_from(std::vector<std::uint32_t> sources) const {
  std::vector<bool> reached(size());
  while (!sources.empty()) {
    const std::uint32_t vertex = sources.back();
    sources.pop_back();
    if (reached[vertex]) continue;
    reached[vertex] = true;
    for (const Edge& edge : edges(vertex)) sources.push_back(edge.to);
  }
  return reached;
}

// Tarjan's algorithm, with the call stack made explicit.
Components::Components(const Graph& graph) : component_of_(graph.size(), kNoVertex) {
  struct Visit {
    std::uint32_t vertex;
    std::uint32_t next_edge;
  };
  std::vector<std::uint32_t> order(graph.size(), kNoVertex);
  std::vector<std::uint32_t> lowest(graph.size());
  std::vector<std::uint32_t> pending;
  std::vector<Visit> path;
  members_.reserve(graph.size());
  ends_.reserve(graph.size() + 1);
  std::uint32_t visited = 0;
  const auto enter = [&](std::uint32_t vertex) {
    order[vertex] = lowest[vertex] = visited++;
    pending.push_back(vertex);
    path.push_back({vertex, 0});
  };

  for (std::uint32_t root = 0; root < graph.size(); ++root) {
    if (order[root] == kNoVertex) enter(root);
    while (!path.empty()) {
      const std::uint32_t vertex = path.back().vertex;
      if (path.back().next_edge < graph.edges(vertex).size()) {
        const std::uint32_t to = graph.edges(vertex)[path.back().next_edge++].to;
        if (order[to] == kNoVertex) {
          enter(to);
        } else if (component_of_[to] == kNoVertex) {
          lowest[vertex] = std::min(lowest[vertex], order[to]);
        }
        continue;
      }
      path.pop_back();
      if (lowest[vertex] == order[vertex]) take_component(graph, vertex, pending);
      if (!path.empty())
        lowest[path.back().vertex] = std::min(lowest[path.back().vertex], lowest[vertex]);
    }
  }
}

void Components::take_component(const Graph& graph, std::uint32_t root,
                                std::vector<std::uint32_t>& pending) {
  do {
    members_.push_back(pending.back());
    component_of_[pending.back()] = count();
    pending.pop_back();
  } while (members_.back() != root);
  const bool has_several = members_.size() - ends_.back() > 1;
  cyclic_.push_back(has_several || std::ranges::count(graph.edges(root), root, &Edge::to) > 0);
  ends_.push_back(static_cast<std::uint32_t>(members_.size()));
}

bool Components::any_cyclic() const {
  return std::find(cyclic_.begin(), cyclic_.end(), true) != cyclic_.end();
}

}  // namespace cine
