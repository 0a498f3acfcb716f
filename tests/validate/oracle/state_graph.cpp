#include "tests/validate/oracle/state_graph.hpp"

#include <algorithm>
#include <set>

namespace cine::test {
namespace {

bool is_allowed(const Transition& transition, Speeds speeds) {
  return transition.is_at_normal_speed || speeds == Speeds::Any;
}

std::vector<std::vector<std::size_t>> predecessors_in(const StateGraph& graph, Speeds speeds) {
  std::vector<std::vector<std::size_t>> predecessors(graph.size());
  for (std::size_t from = 0; from < graph.size(); ++from) {
    for (const Transition& transition : graph[from].transitions) {
      if (is_allowed(transition, speeds)) predecessors[transition.to].push_back(from);
    }
  }
  return predecessors;
}

/// The allowed states that lead to no cycle among them, each after all those that it leads to.
std::vector<std::size_t> dead_ends_first(const StateGraph& graph, const StateSet& allowed,
                                         Speeds speeds) {
  std::vector<std::size_t> ways_left(graph.size());
  std::vector<std::size_t> order;
  for (std::size_t at = 0; at < graph.size(); ++at) {
    if (!allowed[at]) continue;
    for (const Transition& transition : graph[at].transitions)
      ways_left[at] += is_allowed(transition, speeds) && allowed[transition.to] ? 1U : 0U;
    if (ways_left[at] == 0) order.push_back(at);
  }
  const std::vector<std::vector<std::size_t>> predecessors = predecessors_in(graph, speeds);
  for (std::size_t next = 0; next < order.size(); ++next) {
    for (const std::size_t from : predecessors[order[next]]) {
      if (allowed[from] && --ways_left[from] == 0) order.push_back(from);
    }
  }
  return order;
}

}  // namespace

StateSet states_where(const StateGraph& graph, const std::function<bool(std::size_t)>& holds) {
  StateSet states(graph.size());
  for (std::size_t at = 0; at < graph.size(); ++at) states[at] = holds(at);
  return states;
}

StateSet reached_from(const StateGraph& graph, std::vector<std::size_t> starts, Speeds speeds,
                      const StateSet& stops) {
  StateSet reached(graph.size());
  while (!starts.empty()) {
    const std::size_t at = starts.back();
    starts.pop_back();
    if (reached[at]) continue;
    reached[at] = true;
    if (!stops.empty() && stops[at]) continue;
    for (const Transition& transition : graph[at].transitions) {
      if (is_allowed(transition, speeds)) starts.push_back(transition.to);
    }
  }
  return reached;
}

StateSet leading_to(const StateGraph& graph, StateSet targets, Speeds speeds) {
  const std::vector<std::vector<std::size_t>> predecessors = predecessors_in(graph, speeds);
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < graph.size(); ++at) {
    if (targets[at]) open.push_back(at);
  }
  for (std::size_t next = 0; next < open.size(); ++next) {
    for (const std::size_t from : predecessors[open[next]]) {
      if (!targets[from]) open.push_back(from);
      targets[from] = true;
    }
  }
  return targets;
}

StateSet endless_among(const StateGraph& graph, StateSet allowed, Speeds speeds) {
  for (const std::size_t at : dead_ends_first(graph, allowed, speeds)) allowed[at] = false;
  return allowed;
}

std::optional<Time> least_time(const StateGraph& graph, const std::vector<std::size_t>& starts) {
  std::set<std::pair<Time, std::size_t>> open;
  for (const std::size_t start : starts) open.emplace(0, start);
  StateSet is_settled(graph.size());
  while (!open.empty()) {
    const auto [time, at] = open.extract(open.begin()).value();
    if (graph[at].kind == PlayedState::Kind::Finished) return time;
    if (is_settled[at]) continue;
    is_settled[at] = true;
    for (const Transition& transition : graph[at].transitions) {
      if (transition.is_at_normal_speed) open.emplace(time + transition.takes, transition.to);
    }
  }
  return {};
}

std::optional<Time> greatest_time(const StateGraph& graph, const std::vector<std::size_t>& starts) {
  const StateSet reached = reached_from(graph, starts, Speeds::Normal);
  const std::vector<std::size_t> order = dead_ends_first(graph, reached, Speeds::Normal);
  if (std::ssize(order) < std::count(reached.begin(), reached.end(), true)) return {};
  std::vector<Time> rest(graph.size());
  for (const std::size_t at : order) {
    for (const Transition& transition : graph[at].transitions) {
      if (transition.is_at_normal_speed)
        rest[at] = std::max(rest[at], transition.takes + rest[transition.to]);
    }
  }
  return std::ranges::max(rest);
}

}  // namespace cine::test
