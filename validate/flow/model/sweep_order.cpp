#include "validate/flow/model/sweep_order.hpp"

namespace cine::flow {
namespace {

class SweepPlanner {
 public:
  SweepPlanner(const Conversation& conversation, const Terms& terms)
      : conversation_(conversation),
        terms_(terms),
        graph_(conversation.graph),
        components_(conversation.components) {}

  SweepOrder run() {
    order_.items.reserve(conversation_.steps.size());
    for (std::uint32_t component = 0; component < components_.count(); ++component) {
      for (const LocationId location : components_.members(component)) {
        for (const Edge& edge : graph_.edges(location)) {
          if (components_.of(edge.to) != component) order_.items.push_back({edge.label});
        }
      }
      if (!components_.is_cyclic(component)) continue;
      order_.parts.push_back({size(), false});
      add_loops(component);
      order_.parts.push_back({size(), true});
    }
    order_.parts.push_back({size(), false});
    return std::move(order_);
  }

 private:
  struct Visit {
    LocationId location = 0;
    std::size_t edges_left = 0;
    // These are as they were when the search went down the current edge.
    std::uint32_t first_item = 0;
    std::uint32_t returns = 0;
    std::uint32_t counting_steps = 0;
  };

  std::uint32_t size() const { return static_cast<std::uint32_t>(order_.items.size()); }

  /// Adds each edge as a depth-first search comes back over it. Later options go first, since
  /// writers tend to let them depend on earlier ones.
  void add_loops(std::uint32_t component) {
    returns_.resize(graph_.size(), kNone);
    std::vector<Visit> path;
    const auto enter = [&](LocationId location) {
      returns_[location] = 0;
      path.push_back({location, graph_.edges(location).size()});
    };
    for (enter(components_.members(component).back()); !path.empty();) {
      Visit& visit = path.back();
      if (visit.edges_left == 0) {
        path.pop_back();
        if (!path.empty()) add_current_edge(path.back());
        continue;
      }
      const LocationId to = graph_.edges(visit.location)[--visit.edges_left].to;
      if (components_.of(to) != component) continue;
      visit = {visit.location, visit.edges_left, size(), returns_[visit.location], counting_steps_};
      if (returns_[to] == kNone) {
        enter(to);
      } else {
        ++returns_[to];
        add_current_edge(visit);
      }
    }
  }

  void add_current_edge(const Visit& visit) {
    const std::uint32_t index = graph_.edges(visit.location)[visit.edges_left].label;
    const Step& step = conversation_.steps[index];
    if (step.counts(terms_)) ++counting_steps_;
    const bool repeats = !step.is_once && returns_[visit.location] > visit.returns &&
                         counting_steps_ > visit.counting_steps;
    order_.items.push_back({index, repeats ? visit.first_item : kNone});
  }

  const Conversation& conversation_;
  const Terms& terms_;
  const Graph& graph_;
  const Components& components_;
  SweepOrder order_;
  std::vector<std::uint32_t> returns_;  ///< How many edges have led back to each visited location.
  std::uint32_t counting_steps_ = 0;
};

}  // namespace

SweepOrder sweep_order(const Conversation& conversation, const Terms& terms) {
  return SweepPlanner(conversation, terms).run();
}

}  // namespace cine::flow
