#include "validate/flow/doubts.hpp"

#include <set>

namespace cine::flow {
namespace {

void name_variables(const Program& program, std::span<const VariableId> variables, Doubt& doubt) {
  constexpr std::size_t kMostNamed = 4;
  for (const VariableId id : variables) {
    const Variable& variable = program.variables[id];
    if (variable.name.empty() || variable.is_hidden || doubt.variables.size() == kMostNamed ||
        std::ranges::count(doubt.variables, variable.shown_name()) > 0)
      continue;
    doubt.variables.push_back(variable.shown_name());
    doubt.has_flag = doubt.has_flag || variable.is_flag;
  }
}

/// The numbers that a conversation counts in a loop, and that something reads.
std::vector<VariableId> counters_in_loops(const Program& program,
                                          const Conversation& conversation) {
  std::set<VariableId> counters;
  for (const Step& step : conversation.steps) {
    const bool is_in_loop =
        conversation.components.of(step.from) == conversation.components.of(step.to);
    if (is_in_loop && step.action == Step::Action::Assign &&
        program.variables[step.variable].is_read &&
        program.variables[step.variable].type == ValueType::Int &&
        program.terms[step.term].operation != Operation::Constant)
      counters.insert(step.variable);
  }
  return {counters.begin(), counters.end()};
}

}  // namespace

Doubt doubt_from(const Program& program, const Imprecision& imprecision,
                 const Conversation* conversation, LocationId location) {
  Doubt doubt;
  if (conversation != nullptr) doubt.node = conversation->locations[location].outer_node;
  if (const Step* step = imprecision.estimate; step != nullptr && step->term != kNone) {
    doubt.cause = Doubt::Cause::Untracked;
    name_variables(program, program.terms.variables_of(step->term), doubt);
    name_variables(program, std::array{step->variable}, doubt);
    if (const ir::Asset* asset = imprecision.conversation->locations[step->from].asset) {
      doubt.asset = asset;
      doubt.place = place_of(*imprecision.conversation, *step);
    }
  } else if (imprecision.counter != kNone) {
    doubt.cause = Doubt::Cause::Counter;
    name_variables(program, std::array{imprecision.counter}, doubt);
  } else if (conversation != nullptr) {
    const std::vector<VariableId> counters = counters_in_loops(program, *conversation);
    const auto has_no_range = [&](VariableId id) {
      return program.variables[id].size() > INT32_MAX / 2;
    };
    if (counters.size() == 1 && has_no_range(counters.front())) doubt.cause = Doubt::Cause::Counter;
    name_variables(program, counters, doubt);
  }
  // A writer can do nothing about the range of a hidden counter.
  if (doubt.cause == Doubt::Cause::Counter && doubt.variables.empty())
    doubt.cause = Doubt::Cause::Size;
  return doubt;
}

std::optional<Doubt> doubt_from_race(const Program& program, const Conversation& conversation,
                                     LocationId location) {
  for (const std::span<const Conversation> searched :
       {std::span(&conversation, 1), std::span(program.conversations)}) {
    for (const Conversation& each : searched) {
      const auto race = std::ranges::find(each.steps, Step::Timing::OtherOrder, &Step::timing);
      if (race != each.steps.end())
        return Doubt{Doubt::Cause::Race, conversation.locations[location].outer_node,
                     each.locations[race->from].asset, place_of(each, *race)};
    }
  }
  return {};
}

}  // namespace cine::flow
