#include "validate/flow/cycles.hpp"

#include <set>

namespace cine::flow {

StuckPlay describe_cycle(StuckKind kind, const Conversation& conversation,
                         std::span<const Move> moves, std::size_t lap) {
  const auto location_after = [&](const Move& move) { return conversation.steps[move.step].to; };
  std::set<LocationId> on_cycle;
  for (const Move& move : moves.subspan(lap)) {
    if (conversation.locations[location_after(move)].begins_node)
      on_cycle.insert(location_after(move));
  }
  const auto first = std::ranges::find_if(
      moves, [&](const Move& move) { return on_cycle.contains(location_after(move)); });
  const Location& blamed =
      conversation.locations[location_after(first != moves.end() ? *first : moves.back())];
  std::set<wire::NodeId> nodes{blamed.node};
  for (const LocationId id : on_cycle) {
    if (conversation.locations[id].asset == blamed.asset)
      nodes.insert(conversation.locations[id].node);
  }
  return {.kind = kind,
          .asset = blamed.asset,
          .node = blamed.node,
          .cycle = {nodes.begin(), nodes.end()},
          .outer_node = blamed.outer_node};
}

bool is_closed_trap(const Program& program, const Conversation& conversation, LocationId from,
                    const State& state, const std::vector<bool>& is_exit, Work& work) {
  constexpr std::size_t kMostStates = 4000;
  std::set<std::pair<LocationId, std::uint64_t>> seen;
  for (std::vector<std::pair<LocationId, State>> open{{from, state}}; !open.empty();) {
    const auto [at, now] = std::move(open.back());
    open.pop_back();
    if (is_exit[at] || conversation.locations[at].is_stuck ||
        seen.size() + open.size() > kMostStates)
      return false;
    // A state's hash leaves out the inputs, which matter only within a node.
    if (conversation.locations[at].begins_node && !seen.emplace(at, now.hash()).second) continue;
    for (const Edge& edge : conversation.graph.edges(at)) {
      const Step& step = conversation.steps[edge.label];
      if (step.timing == Step::Timing::OtherOrder) continue;
      if (step.action == Step::Action::Estimate && step.term == kNone) return false;
      work.spend(1);
      if (!now.allows(step)) continue;
      const bool chooses = step.action == Step::Action::Choose;
      if (chooses && !program.variables[step.variable].has_every_sample) return false;
      for (const double value :
           chooses ? program.variables[step.variable].samples : std::vector{0.0}) {
        work.spend(2 + program.variables.size() / 64);
        open.emplace_back(step.to, now).second.take(step, value);
      }
    }
  }
  return true;
}

}  // namespace cine::flow
