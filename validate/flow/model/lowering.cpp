#include "validate/flow/model/lowering.hpp"

#include <ranges>

#include "validate/flow/model/nodes.hpp"
#include "validate/flow/model/variable_order.hpp"

namespace cine::flow {
namespace {

/// Lets the game give any value to those of `used` that it owns.
LocationId choose_start_values(ConversationBuilder& builder, std::vector<VariableId> used) {
  // A backward search then meets them from the top of its diagrams down, which is the quick way.
  std::ranges::sort(used, std::greater());
  used.erase(std::ranges::unique(used).begin(), used.end());
  LocationId at = Conversation::kBegin;
  for (const VariableId id : used) {
    const Variable& variable = builder.variables.program().variables[id];
    if (variable.role == Variable::Role::Game && variable.is_read)
      at = builder.append(
          at, {.action = Step::Action::Choose, .cause = Step::Cause::StartValue, .variable = id});
  }
  return at;
}

/// Lowers a condition of the project file, and adds the variables that it reads to `used`.
TermId lower_game_condition(Evaluation& evaluation, const ir::GameCondition& condition,
                            const Terms& terms, std::vector<VariableId>& used) {
  const TermId exact = evaluation.condition(condition.tests, condition.guard);
  std::ranges::copy(terms.variables_of(exact), std::back_inserter(used));
  return evaluation.tracked(exact);
}

Conversation lower_conversation(VariableTable& variables, const StartedAsset& started,
                                const ir::Game* game) {
  ConversationBuilder builder(variables, started.asset);
  std::vector<VariableId> used = variables.add_all(*started.asset);
  lower_nodes(builder);

  Evaluation evaluation(variables, game != nullptr ? game->conditions : *started.asset);
  std::vector<Step> ways_in;
  for (const auto& [entry, rule] : started.starts) {
    Step& way = ways_in.emplace_back(Step{
        .to = builder.conversation.entries[entry], .cause = Step::Cause::Entry, .entry = entry});
    if (rule == nullptr) continue;
    way.guard = lower_game_condition(evaluation, rule->condition, builder.terms, used);
    if (rule->is_once) builder.use_once(way, variables.add_mark());
  }
  LocationId at = builder.append(choose_start_values(builder, used), evaluation);
  for (const VariableId local : std::views::reverse(builder.conversation.locals))
    at = builder.append(at, builder.assignment(local, kFalse));
  for (const Step& way : ways_in) {
    if (way.to != kNone) builder.connect(at, way.to, way);
  }
  return builder.finish();
}

Conversation lower_goal(VariableTable& variables, const ir::Game& game, const ir::Goal& goal) {
  ConversationBuilder builder(variables, nullptr);
  Evaluation evaluation(variables, game.conditions);
  std::vector<VariableId> used;
  const TermId holds = lower_game_condition(evaluation, goal.condition, builder.terms, used);
  builder.connect(builder.append(choose_start_values(builder, used), evaluation),
                  Conversation::kEnd, {.guard = holds});
  return builder.finish();
}

void survey_game(const ir::Game& game, UsageSurvey& survey) {
  survey.add(game.conditions);
  for (const ir::Goal& goal : game.goals)
    survey.add_condition(game.conditions, goal.condition.guard);
  if (!game.starts) return;
  for (const ir::ConversationStart& start : *game.starts)
    survey.add_condition(game.conditions, start.condition.guard);
}

void list_writers(Program& program) {
  program.writers.resize(program.variables.size());
  for (std::uint32_t index = 0; index < program.conversations.size(); ++index) {
    for (const Step& step : program.conversations[index].steps) {
      if (!step.writes() || program.variables[step.variable].role != Variable::Role::Story)
        continue;
      std::vector<std::uint32_t>& writers = program.writers[step.variable];
      if (writers.empty() || writers.back() != index) writers.push_back(index);
    }
  }
}

}  // namespace

StartedAsset StartedAsset::at_any_entry(const ir::Asset& asset) {
  StartedAsset started{&asset};
  for (const auto entry : asset.entries.ids()) started.starts.push_back({entry.index});
  return started;
}

Program lower(std::span<const StartedAsset> assets, const ir::Game* game, StoryValues values) {
  Program program;
  UsageSurvey survey(program.terms);
  for (const StartedAsset& started : assets) survey.add(*started.asset);
  if (game != nullptr) survey_game(*game, survey);

  VariableTable variables(program, survey, values == StoryValues::FromNewGame);
  if (values == StoryValues::ChosenFreely) variables.story_role = Variable::Role::Game;
  program.conversations.reserve(assets.size());
  for (const StartedAsset& started : assets)
    program.conversations.push_back(lower_conversation(variables, started, game));
  if (game != nullptr) {
    for (const ir::Goal& goal : game->goals)
      program.goals.push_back(lower_goal(variables, *game, goal));
  }
  list_writers(program);
  order_variables(program);
  return program;
}

}  // namespace cine::flow
