#include "validate/flow/search/endless.hpp"

#include <utility>

namespace cine::flow {

EndlessSearch::EndlessSearch(Solver& solver, const Conversation& conversation, Graph subgraph,
                             const Assumptions& assumptions)
    : solver_(solver),
      conversation_(conversation),
      assumptions_(assumptions),
      graph_(std::move(subgraph)),
      components_(graph_),
      states_(graph_.size()),
      writes_final_value_(conversation.steps.size()) {
  graph_ = graph_.filtered([&](LocationId from, const Edge& edge) {
    return components_.of(from) == components_.of(edge.to);
  });
  for (std::uint32_t component = 0; component < components_.count(); ++component) {
    if (!components_.is_cyclic(component)) continue;
    for (const LocationId location : components_.members(component)) states_[location] = kAllStates;
    find_final_values(component);
  }
}

/// A variable that a loop only ever gives one constant changes at most once. So a play that goes
/// round for ever comes to where those steps change nothing, and it is enough to look there. That
/// rules out a hub of topics that are asked once, without counting them.
void EndlessSearch::find_final_values(std::uint32_t component) {
  std::map<VariableId, std::vector<std::uint32_t>> writes;
  for (const LocationId location : components_.members(component)) {
    for (const Edge& edge : graph_.edges(location)) {
      if (conversation_.steps[edge.label].writes())
        writes[conversation_.steps[edge.label].variable].push_back(edge.label);
    }
  }
  for (const auto& [variable, steps] : writes) {
    const TermId first = conversation_.steps[steps.front()].term;
    const auto is_same_constant = [&](std::uint32_t index) {
      const Step& step = conversation_.steps[index];
      return step.action == Step::Action::Assign && step.term == first &&
             solver_.program.terms[first].operation == Operation::Constant;
    };
    if (!std::ranges::all_of(steps, is_same_constant)) continue;
    for (const std::uint32_t index : steps) writes_final_value_[index] = true;
  }
}

Diagram EndlessSearch::before(const Edge& edge) {
  const Step& step = conversation_.steps[edge.label];
  solver_.work.spend(1);
  const Diagram states =
      solver_.before(conversation_, step, states_[edge.to], assumptions_, imprecision_);
  if (!writes_final_value_[edge.label]) return states;
  const Variable& variable = solver_.program.variables[step.variable];
  const double value =
      variable.after_writing(solver_.program.terms[step.term].number, variable.start);
  return solver_.diagrams.sum(states, solver_.where_equal(step.variable, value));
}

void EndlessSearch::solve(std::size_t longest_run) {
  for (std::uint32_t component = 0; component < components_.count(); ++component) {
    for (bool has_shrunk = components_.is_cyclic(component); std::exchange(has_shrunk, false);) {
      for (const LocationId location : components_.members(component)) {
        Diagram states = kNoStates;
        for (const Edge& edge : graph_.edges(location)) {
          if (states != kAllStates) states = solver_.diagrams.min(states, before(edge));
        }
        if (states == states_[location]) continue;
        if (longest_ruled_out_ == longest_run) throw OutOfSteps();
        ++longest_ruled_out_;
        states_[location] = states;
        has_shrunk = true;
      }
    }
  }
}

Graph EndlessSearch::repeatable_steps() {
  return graph_.filtered(
      [&](LocationId /*from*/, const Edge& edge) { return !before(edge).is_empty(); });
}

}  // namespace cine::flow
