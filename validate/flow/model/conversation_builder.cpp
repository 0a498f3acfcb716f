#include "validate/flow/model/conversation_builder.hpp"

#include <set>

#include "validate/flow/model/enumeration.hpp"
#include "validate/flow/model/sweep_order.hpp"

namespace cine::flow {
namespace {

bool repeats_a_pick(const Conversation& conversation) {
  std::set<std::pair<const ir::Asset*, wire::OptionId>> ways;
  return std::ranges::any_of(conversation.steps, [&](const Step& step) {
    if (step.turn == kTrue && step.cause != Step::Cause::IdleChance) return false;
    return conversation.is_on_cycle(step.from) ||
           !ways.emplace(conversation.locations[step.from].asset, step.option).second;
  });
}

/// The sort is stable. Most steps are added in order, so only the rest are sorted and merged in.
void sort_by_origin(std::vector<Step>& steps) {
  const auto rest = std::ranges::is_sorted_until(steps, {}, &Step::from);
  std::ranges::stable_sort(rest, steps.end(), {}, &Step::from);
  std::ranges::inplace_merge(steps, rest, {}, &Step::from);
}

}  // namespace

ConversationBuilder::ConversationBuilder(VariableTable& table, const ir::Asset* asset)
    : variables(table),
      terms(table.program().terms),
      conversation{.asset = asset, .locations = std::vector<Location>(2)} {}

LocationId ConversationBuilder::add_location(const Location& location) {
  conversation.locations.push_back(location);
  return static_cast<LocationId>(conversation.locations.size() - 1);
}

LocationId ConversationBuilder::add_location_like(LocationId other) {
  const Location& model = conversation.locations[other];
  return add_location({.asset = model.asset,
                       .node = model.node,
                       .outer_node = model.outer_node,
                       .is_in_callee = model.is_in_callee});
}

void ConversationBuilder::connect(LocationId from, LocationId to, Step step) {
  if (step.guard == kFalse) return;
  step.from = from;
  step.to = to;
  conversation.has_guards |= step.guard != kTrue;
  conversation.counts |= step.counts(terms);
  conversation.steps.push_back(step);
}

LocationId ConversationBuilder::append(LocationId from, const Step& step) {
  const LocationId to = add_location_like(from);
  connect(from, to, step);
  return to;
}

LocationId ConversationBuilder::append(LocationId from, const Evaluation& evaluation,
                                       wire::CueId cue) {
  for (Step step : evaluation.preparations()) {
    step.cue = cue;
    from = append(from, step);
  }
  return from;
}

Step ConversationBuilder::assignment(VariableId variable, TermId value) {
  const Program& program = variables.program();
  const bool is_tracked =
      program.variables[variable].is_tracked &&
      (terms[value].type == ValueType::Bool || enumerate_assignment(program, variable, value));
  return {.action = is_tracked ? Step::Action::Assign : Step::Action::Estimate,
          .variable = variable,
          .term = value};
}

void ConversationBuilder::use_once(Step& step, VariableId mark) {
  const TermId is_unused =
      terms.compare_with(Operation::Equal, terms.read(mark, ValueType::Bool), 0);
  step.guard = step.guard == kFalse ? kFalse : terms.join(Operation::And, is_unused, step.guard);
  step.action = Step::Action::Assign;
  step.is_once = true;
  step.variable = mark;
  step.term = kTrue;
}

Conversation ConversationBuilder::finish() {
  std::vector<Step>& steps = conversation.steps;
  sort_by_origin(steps);
  conversation.graph.reserve(conversation.locations.size(), steps.size());
  std::uint32_t next = 0;
  for (LocationId location = 0; location < conversation.locations.size(); ++location) {
    for (; next < steps.size() && steps[next].from == location; ++next)
      conversation.graph.add_edge({steps[next].to, next});
    conversation.graph.close_vertex();
  }
  conversation.components = Components(conversation.graph);
  conversation.repeats_a_pick = repeats_a_pick(conversation);
  conversation.order = sweep_order(conversation, terms);
  return std::move(conversation);
}

}  // namespace cine::flow
