#include "validate/bounds/bounds.hpp"

#include <queue>

#include "validate/flow/unknowns.hpp"
#include "validate/schedule/timeline.hpp"

namespace cine::bounds {
namespace {

using flow::Components;
using flow::Edge;
using flow::Graph;
using flow::StateGraph;
using schedule::TaskTiming;

/// A time for each vertex of a state graph.
using Times = std::vector<Time>;

Times node_times(const ir::Asset& asset, TaskTiming timing) {
  Times times;
  times.reserve(asset.nodes.size());
  for (const ir::Node& node : asset.nodes.rows())
    times.push_back(schedule::duration(asset, node, timing));
  return times;
}

Times state_times(const StateGraph& graph, const Times& by_node) {
  Times times;
  times.reserve(graph.states.size());
  for (const flow::State& state : graph.states) times.push_back(by_node[state.node.index]);
  return times;
}

bool plays_unbounded_asset(const ir::Asset& asset, wire::NodeId node) {
  return std::ranges::any_of(schedule::calls_of(asset, asset.nodes[node]),
                             [](const ir::Call* call) { return call->bounds.longest == kNoTime; });
}

/// For each state, the least time from its start to an end, or `kNoTime` if none can be reached.
/// This is Dijkstra's algorithm, run backwards from the ends.
Times shortest_from(const ir::Asset& asset, const StateGraph& graph, const Times& durations) {
  using Arrival = std::pair<Time, std::uint32_t>;
  std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> open;
  Times onward(durations.size(), kNoTime);
  const auto arrive = [&](Time rest, std::uint32_t state) {
    // Times are on the vertices, so the first path to one is the best.
    if (onward[state] != kNoTime) return;
    onward[state] = later(rest, durations[state]);
    open.emplace(onward[state], state);
  };
  for (std::uint32_t state = 0; state < graph.states.size(); ++state) {
    if (asset.nodes[graph.states[state].node].exit == wire::Exit::End) arrive(0, state);
  }
  const Graph predecessors = graph.successors.reversed();
  while (!open.empty()) {
    const auto [time, state] = open.top();
    open.pop();
    for (const Edge& edge : predecessors.edges(state)) arrive(time, edge.to);
  }
  return onward;
}

/// For each state, the most time from its start to an end, or `kNoTime` if there is no most.
Times longest_or_none_from(const ir::Asset& asset, const StateGraph& graph,
                           const Times& durations) {
  Times onward(durations.size(), kNoTime);
  for (const std::uint32_t state : graph.components.sinks_first()) {
    bool is_bounded = !graph.components.is_cyclic(graph.components.of(state)) &&
                      !plays_unbounded_asset(asset, graph.states[state].node);
    Time rest = 0;
    for (const Edge& edge : graph.successors.edges(state)) {
      is_bounded = is_bounded && onward[edge.to] != kNoTime;
      rest = std::max(rest, onward[edge.to]);
    }
    if (is_bounded) onward[state] = later(durations[state], rest);
  }
  return onward;
}

/// For each entry, whether links lead from it to an end with no line or choice on the way.
std::vector<bool> silent_entries(const ir::Asset& asset, const StateGraph& cfg) {
  Times lines;
  for (const flow::State& state : cfg.states)
    lines.push_back(flow::silence_of(asset, asset.nodes[state.node]) == flow::Silence::Never ? 1
                                                                                             : 0);
  const Times fewest_lines = shortest_from(asset, cfg, lines);
  std::vector<bool> silent;
  for (const std::uint32_t entry : cfg.entries) silent.push_back(fewest_lines[entry] == 0);
  return silent;
}

/// For each vertex of a graph without cycles, the longest path that starts at it, itself included.
Times longest_from(const Graph& graph, const Components& order, const Times& durations) {
  Times onward(durations.size());
  for (const std::uint32_t vertex : order.sinks_first()) {
    Time rest = 0;
    for (const Edge& edge : graph.edges(vertex)) rest = std::max(rest, onward[edge.to]);
    onward[vertex] = later(durations[vertex], rest);
  }
  return onward;
}

/// The longest path through the components, when the time spent in each is at most `charge` of it.
template <class Charge>
Time longest_by_components(const StateGraph& graph, const Charge& charge) {
  const Components& components = graph.components;
  Times onward(components.count());
  for (std::uint32_t component = 0; component < components.count(); ++component) {
    Time rest = 0;
    for (const std::uint32_t state : components.members(component)) {
      for (const Edge& edge : graph.successors.edges(state))
        rest = std::max(rest, onward[components.of(edge.to)]);
    }
    onward[component] = later(charge(component), rest);
  }
  Time longest = 0;
  for (const std::uint32_t entry : graph.entries)
    longest = std::max(longest, onward[components.of(entry)]);
  return longest;
}

Time longest_once(const StateGraph& cfg, const Times& durations) {
  return longest_by_components(cfg, [&](std::uint32_t component) {
    Time sum = 0;
    for (const std::uint32_t state : cfg.components.members(component))
      sum = later(sum, durations[state]);
    return sum;
  });
}

/// The nodes of the cyclic component that is nearest to an entry.
std::vector<wire::NodeId> first_loop(const StateGraph& graph, const Components& components) {
  std::uint32_t first = 0;
  while (!components.is_cyclic(components.of(first))) ++first;
  std::vector<wire::NodeId> nodes;
  for (const std::uint32_t state : components.members(components.of(first)))
    nodes.push_back(graph.states[state].node);
  std::ranges::sort(nodes);
  nodes.erase(std::ranges::unique(nodes).begin(), nodes.end());
  return nodes;
}

void add_route(const ir::Asset& asset, const StateGraph& graph, const Times& durations,
               ir::Bounds& bounds) {
  if (graph.entries.empty()) return;
  const Times onward = longest_from(graph.successors, graph.components, durations);
  std::uint32_t state = *std::ranges::max_element(
      graph.entries, {}, [&](std::uint32_t entry) { return onward[entry]; });
  bounds.longest = onward[state];
  for (;;) {
    const wire::NodeId id = graph.states[state].node;
    wire::RouteStep& step =
        bounds.route.emplace_back(wire::RouteStep{.node = id, .takes = durations[state]});
    const std::span<const Edge> edges = graph.successors.edges(state);
    if (edges.empty()) return;
    const Edge& best =
        *std::ranges::max_element(edges, {}, [&](const Edge& edge) { return onward[edge.to]; });
    if (asset.nodes[id].exit == wire::Exit::Choice)
      step.option = best.option - asset.nodes[id].options.first;
    state = best.to;
  }
}

/// Bounds a story whose state graph is incomplete. Within a component of the control-flow graph, a
/// play is one path without any once-only option, and then at most one more path for each such
/// option.
void bound_by_cfg(const ir::Asset& asset, const StateGraph& cfg, const Times& durations,
                  ir::Bounds& bounds) {
  const auto stays = [&](std::uint32_t from, const Edge& edge) {
    return cfg.components.of(from) == cfg.components.of(edge.to);
  };
  const auto is_once = [&](const Edge& edge) {
    return edge.option != wire::kNone && asset.options[wire::OptionId{edge.option}].once;
  };
  const Graph repeatable = cfg.successors.filtered(
      [&](std::uint32_t from, const Edge& edge) { return stays(from, edge) && !is_once(edge); });
  const Components order(repeatable);
  if (order.any_cyclic()) {
    bounds.loop = first_loop(cfg, order);
    return;
  }
  const Times longest_path = longest_from(repeatable, order, durations);
  bounds.longest = longest_by_components(cfg, [&](std::uint32_t component) {
    Time first = 0;
    Time rest = 0;
    for (const std::uint32_t state : cfg.components.members(component)) {
      first = std::max(first, longest_path[state]);
      for (const Edge& edge : cfg.successors.edges(state)) {
        if (stays(state, edge) && is_once(edge)) rest = later(rest, longest_path[edge.to]);
      }
    }
    return later(first, rest);
  });
}

/// A single timeline is explained by the waits that hold it.
void explain_by_waits(const ir::Asset& asset, ir::Bounds& bounds) {
  constexpr wire::NodeId kOnly{0};
  bounds.route.clear();
  for (const schedule::Firing& firing :
       schedule::of_timeline(asset, asset.nodes[kOnly], TaskTiming::RunToTheirLimits).firings) {
    if (firing.holds > 0)
      bounds.route.push_back({.node = kOnly, .wait = firing.cue, .takes = firing.holds});
  }
  if (asset.kind == wire::AssetKind::Cues)
    bounds.coarse = schedule::coarse_bound(asset, asset.nodes[kOnly]);
}

/// Fills in the shortest time, and the bounds of each entry. The longest time must be known.
void bound_entries(const ir::Asset& asset, const StateGraph& graph, const Times& durations,
                   ir::Bounds& bounds) {
  const Times least =
      shortest_from(asset, graph, state_times(graph, node_times(asset, TaskTiming::DoneAtOnce)));
  const Times most =
      graph.entries.size() > 1 ? longest_or_none_from(asset, graph, durations) : Times{};
  std::optional<Time> shortest;
  for (const std::uint32_t entry : graph.entries) {
    const bool has_own_longest = !most.empty() && most[entry] != kNoTime;
    bounds.entries.push_back({std::max<Time>(least[entry], 0),
                              has_own_longest ? most[entry] : bounds.longest, bounds.exact});
    if (least[entry] != kNoTime) shortest = std::min(least[entry], shortest.value_or(least[entry]));
  }
  bounds.shortest = shortest.value_or(0);
}

/// A play has no longest time if it can get to an asset that has none.
void heed_unbounded_callees(const ir::Asset& asset, const StateGraph& graph, ir::Bounds& bounds) {
  for (const flow::State& state : graph.states) {
    if (bounds.longest == kNoTime || !plays_unbounded_asset(asset, state.node)) continue;
    bounds.longest = kNoTime;
    bounds.route.clear();
    bounds.loop = {state.node};
  }
}

}  // namespace

ir::Bounds measure(const ir::Asset& asset, const flow::Flow& flow) {
  const StateGraph& graph = flow.covering_graph();
  const Times slowest = node_times(asset, TaskTiming::RunToTheirLimits);
  const Times durations = state_times(graph, slowest);
  ir::Bounds bounds;
  bounds.exact =
      flow.states().is_complete && !flow.states().has_races && !flow.has_unknowns() &&
      std::ranges::all_of(asset.calls, [](const auto& call) { return call.second.bounds.exact; });
  if (!graph.components.any_cyclic()) {
    add_route(asset, graph, durations, bounds);
  } else if (flow.states().is_complete) {
    bounds.loop = first_loop(graph, graph.components);
  } else {
    bound_by_cfg(asset, graph, durations, bounds);
  }
  heed_unbounded_callees(asset, graph, bounds);
  bound_entries(asset, graph, durations, bounds);
  bounds.can_end_silently = silent_entries(asset, flow.cfg());
  bounds.longest_once = longest_once(flow.cfg(), state_times(flow.cfg(), slowest));
  if (bounds.longest != kNoTime)
    bounds.longest_once = std::min(bounds.longest_once, bounds.longest);
  if (asset.kind != wire::AssetKind::Dialogue) explain_by_waits(asset, bounds);
  return bounds;
}

}  // namespace cine::bounds
