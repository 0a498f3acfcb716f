#include "compiler/read/project/game.hpp"

#include "compiler/read/story/statements.hpp"

namespace cine::read {

ir::Game read_game(const ProjectConfig& project, const StoryEnvironment& environment,
                   Reporter& report) {
  ir::AssetBuilder builder(report, wire::AssetKind::Dialogue);
  Symbols symbols(builder, environment);
  const auto condition_of = [&](const WrittenGameRule& rule, std::string_view noun) {
    if (!rule.condition) return ir::GameCondition{};
    const Place place{rule.condition->span, Subject::named(noun, rule.name.text)};
    const CompiledCondition compiled =
        compile_condition({rule.condition->text, place, *project.file}, builder, symbols)
            .value_or(CompiledCondition{});
    return ir::GameCondition{compiled.tests, compiled.guard};
  };

  ir::Game game;
  if (project.conversations) {
    game.starts.emplace();
    for (const WrittenGameRule& rule : *project.conversations) {
      const std::string_view key = rule.name.text;
      const std::size_t mark = std::min(key.rfind('#'), key.size());
      game.starts->push_back({key.substr(0, mark), key.substr(std::min(mark + 1, key.size())),
                              rule.name.span, condition_of(rule, "conversation"), rule.is_once});
    }
  }
  for (const WrittenGameRule& goal : project.goals)
    game.goals.push_back({goal.name.text,
                          {goal.condition->span, Subject::named("goal", goal.name.text)},
                          condition_of(goal, "goal")});
  game.conditions = builder.finish();
  return game;
}

}  // namespace cine::read
