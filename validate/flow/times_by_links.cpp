#include "validate/flow/times_by_links.hpp"

#include <queue>
#include <set>

namespace cine::flow {

// This is Dijkstra's algorithm, run backwards from the end.
std::vector<Time> shortest_by_links(const Conversation& conversation) {
  using Arrival = std::pair<Time, LocationId>;
  std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> open;
  std::vector<Time> onward(conversation.locations.size(), kNoTime);
  const auto arrive = [&](Time rest, LocationId location) {
    // Times are on the locations, so the first path to one is the best.
    if (onward[location] != kNoTime) return;
    onward[location] = later(rest, conversation.locations[location].shortest);
    open.emplace(onward[location], location);
  };
  const Graph predecessors = conversation.graph.reversed();
  for (arrive(0, Conversation::kEnd); !open.empty();) {
    const auto [time, location] = open.top();
    open.pop();
    for (const Edge& edge : predecessors.edges(location)) arrive(time, edge.to);
  }
  return onward;
}

Graph repeatable_steps(const Conversation& conversation) {
  const Components& components = conversation.components;
  // A loop that plays a callee also clears that callee's marks.
  std::set<std::pair<std::uint32_t, VariableId>> cleared;
  for (const Step& step : conversation.steps) {
    if (step.writes() && !step.is_once && components.of(step.from) == components.of(step.to))
      cleared.emplace(components.of(step.from), step.variable);
  }
  return conversation.graph.filtered([&](LocationId from, const Edge& edge) {
    const Step& step = conversation.steps[edge.label];
    return components.of(from) == components.of(edge.to) &&
           (!step.is_once || cleared.contains({components.of(from), step.variable}));
  });
}

// Within a loop, a play is one path of repeatable steps, and at most one more for each other step.
std::vector<Time> longest_by_links(const Conversation& conversation, const Graph& repeatable,
                                   const Components& loops) {
  const auto plus = [](Time one, Time other) {
    return one == kNoTime || other == kNoTime ? kNoTime : later(one, other);
  };
  const auto most = [](Time one, Time other) {
    return one == kNoTime || other == kNoTime ? kNoTime : std::max(one, other);
  };
  std::vector<Time> path(repeatable.size(), kNoTime);
  for (const LocationId location : loops.sinks_first()) {
    Time rest = 0;
    for (const Edge& edge : repeatable.edges(location)) rest = most(rest, path[edge.to]);
    path[location] = plus(conversation.locations[location].longest, rest);
  }

  const Components& components = conversation.components;
  std::vector<Time> onward(repeatable.size());
  for (std::uint32_t component = 0; component < components.count(); ++component) {
    Time within = 0;
    Time after = 0;
    for (const LocationId location : components.members(component)) {
      for (const Edge& edge : conversation.graph.edges(location)) {
        if (components.of(edge.to) != component) {
          after = most(after, onward[edge.to]);
        } else if (conversation.steps[edge.label].is_once) {
          within = plus(within, path[edge.to]);
        }
      }
    }
    for (const LocationId location : components.members(component))
      onward[location] = plus(path[location], plus(within, after));
  }
  return onward;
}

}  // namespace cine::flow
