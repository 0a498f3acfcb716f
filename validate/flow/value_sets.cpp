#include "validate/flow/value_sets.hpp"

#include <fmt/core.h>

#include "compiler/base/quoting.hpp"

namespace cine::flow {

ValueSets::ValueSets(const Program& program, const LiveSteps* live)
    : program_(program), values_(program.variables.size()) {
  for (VariableId id = 0; id < program.variables.size(); ++id) {
    const Variable& variable = program.variables[id];
    if (variable.role == Variable::Role::Story && variable.is_tracked && !variable.is_hidden)
      values_[id] = {variable.start};
  }
  for (std::uint32_t conversation = 0; conversation < program.conversations.size();
       ++conversation) {
    const std::vector<Step>& steps = program.conversations[conversation].steps;
    for (std::uint32_t index = 0; index < steps.size(); ++index) {
      const Step& step = steps[index];
      if (live != nullptr && !(*live)[conversation][index]) continue;
      if (!step.writes() || values_[step.variable].empty()) continue;
      const Variable& variable = program.variables[step.variable];
      if (step.action == Step::Action::Assign && program.terms.variables_of(step.term).empty()) {
        values_[step.variable].insert(
            variable.after_writing(program.terms.evaluate(step.term, {}), variable.start));
      } else {
        values_[step.variable].clear();
      }
    }
  }
}

std::vector<VariableId> ValueSets::ruling_out(Solver& solver, Diagram states,
                                              std::vector<VariableId> read) const {
  const auto rule_out = [&](std::span<const VariableId> variables) {
    Diagram left = states;
    for (const VariableId id : variables) {
      Diagram possible = kNoStates;
      for (const double value : values_[id])
        possible = solver.diagrams.min(possible, solver.where_equal(id, value));
      left = solver.diagrams.sum(left, possible);
    }
    return left.is_empty();
  };
  std::vector<VariableId> needed = std::move(read);
  std::erase_if(needed, [&](VariableId id) { return values_[id].empty(); });
  // The diagrams have no room for a value that a variable is never given.
  if (states.is_empty()) return needed;
  if (!rule_out(needed)) return {};
  for (std::size_t index = needed.size(); index-- > 0;) {
    std::vector<VariableId> fewer = needed;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(index));
    if (rule_out(fewer)) needed = std::move(fewer);
  }
  return needed;
}

std::vector<std::string> ValueSets::describe(std::span<const VariableId> variables) const {
  constexpr std::size_t kMostListed = 12;
  std::vector<std::string> sentences;
  for (const VariableId id : variables) {
    const Variable& variable = program_.variables[id];
    const std::size_t count = values_[id].size();
    std::string list;
    std::size_t listed = 0;
    for (const double value : values_[id]) {
      if (++listed > kMostListed) break;
      if (listed > 1) list += listed == count ? " or " : ", ";
      const std::string text = program_.terms.as_text(variable.type, value);
      list += variable.type == ValueType::Text ? quoted(text) : text;
    }
    if (count > kMostListed) list += fmt::format(" or one of {} others", count - kMostListed);
    sentences.push_back(fmt::format("{} is only ever {}", quoted(variable.shown_name()), list));
  }
  return sentences;
}

}  // namespace cine::flow
