#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace cine {

inline constexpr std::uint32_t kNoVertex = UINT32_MAX;

struct Edge {
  std::uint32_t to = 0;
  std::uint32_t label = UINT32_MAX;  ///< What the edge stands for, to whoever built the graph.
};

/// A directed graph, built one vertex at a time in the order of their numbers.
class Graph {
 public:
  void reserve(std::size_t vertices, std::size_t edges) {
    ends_.reserve(vertices + 1);
    edges_.reserve(edges);
  }

  void add_edge(Edge edge) { edges_.push_back(edge); }

  /// Ends the edges of the vertex that is being built.
  void close_vertex() { ends_.push_back(static_cast<std::uint32_t>(edges_.size())); }

  std::uint32_t size() const { return static_cast<std::uint32_t>(ends_.size() - 1); }
  std::size_t edge_count() const { return edges_.size(); }

  std::span<const Edge> edges(std::uint32_t vertex) const {
    return std::span(edges_).subspan(ends_[vertex], ends_[vertex + 1] - ends_[vertex]);
  }

  /// The same vertices with only some of the edges.
  Graph filtered(const std::function<bool(std::uint32_t from, const Edge&)>& keeps) const;

  /// The same vertices with every edge turned round.
  Graph reversed() const;

  /// For each vertex, whether a path leads to it from one of `sources`.
  std::vector<bool> reached_from(std::vector<std::uint32_t> sources) const;

 private:
  std::vector<Edge> edges_;
  std::vector<std::uint32_t> ends_{0};
};

/// The strongly connected components of a graph. They are numbered so that every edge leads to the
/// same component or to an earlier one.
class Components {
 public:
  Components() = default;

  /// In linear time and without recursion, as a story may be a chain of any length.
  explicit Components(const Graph& graph);

  std::uint32_t count() const { return static_cast<std::uint32_t>(cyclic_.size()); }
  std::uint32_t of(std::uint32_t vertex) const { return component_of_[vertex]; }
  bool is_cyclic(std::uint32_t component) const { return cyclic_[component]; }
  bool any_cyclic() const;

  /// The last member is the one by which a depth-first search from vertex 0 enters the component.
  std::span<const std::uint32_t> members(std::uint32_t component) const {
    return std::span(members_).subspan(ends_[component], ends_[component + 1] - ends_[component]);
  }

  /// Every vertex, each after all that it leads to outside its own component.
  std::span<const std::uint32_t> sinks_first() const { return members_; }

 private:
  void take_component(const Graph& graph, std::uint32_t root, std::vector<std::uint32_t>& pending);

  std::vector<std::uint32_t> component_of_;
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> ends_{0};
  std::vector<bool> cyclic_;
};

}  // namespace cine
