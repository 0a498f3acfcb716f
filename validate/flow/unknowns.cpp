#include "validate/flow/unknowns.hpp"

#include <map>

namespace cine::flow {
namespace {

bool computes_flags(const ir::Asset& asset) {
  if (asset.tests.size() == 0) return false;
  const auto writes = [](const auto& call) { return !call.second.written_flags.empty(); };
  const auto assigns = [](const ir::Cue& cue) {
    const auto* assign = std::get_if<wire::Assign>(&cue.action);
    return assign != nullptr && assign->flag;
  };
  return std::ranges::any_of(asset.calls, writes) ||
         (asset.expressions.size() > 0 && std::ranges::any_of(asset.cues.rows(), assigns));
}

/// Finds the states from which an end can be reached, whatever the unknowns are.
class WayOutSearch {
 public:
  WayOutSearch(const ir::Asset& asset, const StateGraph& graph)
      : asset_(asset), graph_(graph), has_computed_flags_(computes_flags(asset)) {}

  std::vector<bool> run() const {
    const Graph counted = graph_.successors.filtered([&](std::uint32_t from, const Edge& edge) {
      return needs_every_way(node_of(from)) || is_certain(node_of(from), edge);
    });
    std::vector<std::size_t> needed(counted.size());
    std::vector<std::uint32_t> open;
    for (std::uint32_t state = 0; state < counted.size(); ++state) {
      needed[state] = needs_every_way(node_of(state)) ? counted.edges(state).size() : 1;
      // A state with no successor is an end, or an empty choice, which is a finding of its own.
      if (graph_.successors.edges(state).empty()) open.push_back(state);
    }
    std::vector<bool> can_end(counted.size());
    const Graph predecessors = counted.reversed();
    while (!open.empty()) {
      const std::uint32_t state = open.back();
      open.pop_back();
      can_end[state] = true;
      for (const Edge& edge : predecessors.edges(state)) {
        if (needed[edge.to] > 0 && --needed[edge.to] == 0) open.push_back(edge.to);
      }
    }
    return can_end;
  }

 private:
  const ir::Node& node_of(std::uint32_t state) const {
    return asset_.nodes[graph_.states[state].node];
  }

  bool has_certain_condition(const ir::Option& option) const {
    return !option.guard && !option.mark &&
           !(has_computed_flags_ && option.condition != wire::kAlways);
  }

  bool is_certain(const ir::Node& node, const Edge& edge) const {
    return node.exit == wire::Exit::Next ||
           has_certain_condition(asset_.options[wire::OptionId{edge.option}]);
  }

  /// Nobody can steer a branch that depends on an unknown.
  bool needs_every_way(const ir::Node& node) const {
    return node.exit == wire::Exit::Branch &&
           std::ranges::any_of(asset_.options[node.options], [&](const ir::Option& option) {
             return is_unknown(node, option) || !has_certain_condition(option);
           });
  }

  const ir::Asset& asset_;
  const StateGraph& graph_;
  bool has_computed_flags_;
};

/// The first state of each cycle that stays among the states which `is_among` accepts. If
/// `only_last` is set, a cycle that leads to other such states is left out.
template <class Predicate>
std::vector<std::uint32_t> cycles_among(const StateGraph& graph, bool only_last,
                                        const Predicate& is_among) {
  const Graph part = graph.successors.filtered(
      [&](std::uint32_t from, const Edge& edge) { return is_among(from) && is_among(edge.to); });
  const Components components(part);
  std::vector<std::uint32_t> firsts;
  for (std::uint32_t component = 0; component < components.count(); ++component) {
    const auto leaves = [&](std::uint32_t state) {
      return std::ranges::any_of(
          part.edges(state), [&](const Edge& edge) { return components.of(edge.to) != component; });
    };
    const std::span<const std::uint32_t> members = components.members(component);
    if (components.is_cyclic(component) && !(only_last && std::ranges::any_of(members, leaves)))
      firsts.push_back(std::ranges::min(members));
  }
  return firsts;
}

}  // namespace

bool is_unknown(const ir::Node& node, const ir::Option& option) {
  return option.guard || option.mark || (node.pick && node.pick->order != wire::PickOrder::First);
}

bool has_unknowns(const ir::Asset& asset) {
  if (asset.variables.size() == 0 && asset.expressions.size() == 0 && asset.calls.empty())
    return false;
  return computes_flags(asset) ||
         std::ranges::any_of(asset.nodes.rows(), [&](const ir::Node& node) {
           return std::ranges::any_of(asset.options[node.options], [&](const ir::Option& option) {
             return is_unknown(node, option);
           });
         });
}

Silence silence_of(const ir::Asset& asset, const ir::Node& node) {
  if (node.delivery || node.faulty || node.exit == wire::Exit::Choice) return Silence::Never;
  Silence silence = Silence::Always;
  for (const ir::Cue& cue : asset.cues[node.timeline]) {
    const ir::Call* call = asset.call_of(cue);
    if (call == nullptr || !call->may_show_lines) continue;
    if (!call->may_be_silent) return Silence::Never;
    silence = Silence::Maybe;
  }
  return silence;
}

std::vector<Doubt> find_doubts(const ir::Asset& asset, const StateGraph& graph) {
  std::map<wire::NodeId, Doubt::Kind> by_node;
  const auto add = [&](std::uint32_t state, Doubt::Kind kind) {
    by_node.emplace(graph.states[state].node, kind);
  };
  for (const EmptyChoice& empty : graph.empty_choices) add(empty.state, Doubt::Kind::EmptyChoice);
  const auto may_be_silent = [&](std::uint32_t state) {
    return silence_of(asset, asset.nodes[graph.states[state].node]) != Silence::Never;
  };
  for (const std::uint32_t state : cycles_among(graph, false, may_be_silent))
    add(state, Doubt::Kind::SilentCycle);
  const std::vector<bool> can_end = WayOutSearch(asset, graph).run();
  const auto may_be_stuck = [&](std::uint32_t state) { return !can_end[state]; };
  std::vector<std::uint32_t> traps = cycles_among(graph, true, may_be_stuck);
  // A choice whose options are all unknown is a doubt already. This is for whatever else is left.
  const auto first_stuck = std::ranges::find(can_end, false);
  if (traps.empty() && by_node.empty() && first_stuck != can_end.end())
    traps.push_back(static_cast<std::uint32_t>(first_stuck - can_end.begin()));
  for (const std::uint32_t state : traps) add(state, Doubt::Kind::NoWayOut);

  std::vector<Doubt> doubts;
  doubts.reserve(by_node.size());
  for (const auto& [node, kind] : by_node) doubts.push_back({kind, node});
  return doubts;
}

}  // namespace cine::flow
