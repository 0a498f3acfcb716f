#include "compiler/source/paths.hpp"
#include "compiler/source/spelling.hpp"
#include "validate/check.hpp"
#include "validate/settings.hpp"
#include "validate/validate.hpp"
#include "validate/wording.hpp"

// The project's budgets, and whether its patterns fit anything.

namespace cine::validate {
namespace {

bool budget_fits(std::string_view pattern, std::string_view path, const ir::Asset& asset) {
  return covers(pattern, path) || paths::matches(pattern, paths::without_extension(path)) ||
         paths::matches(pattern, asset.id);
}

void check_budget(const Survey& survey, Findings& report) {
  const read::Budget* budget = find_budget(survey.asset, survey.game);
  if (budget == nullptr) return;
  const Time longest = survey.asset.bounds.longest;
  if (longest != kNoTime && longest <= from_seconds(budget->seconds)) return;
  const ir::Node& first = survey.asset.nodes.rows().front();
  const Place place{first.end_span.size() > 0 ? first.end_span : survey.asset.head, {}};
  report
      .at(place, "this can play for {}, and its budget is {} s",
          longest == kNoTime ? "ever" : seconds(longest), decimal(budget->seconds))
      .note(*survey.game.project()->file, budget->pattern.span, "the budget is set here")
      .help("`cine bounds` shows the {}", longest == kNoTime ? "loop" : "route that takes longest");
}

constexpr std::array kBudgetChecks{
    Check{
        .rule = {.name = "over-budget",
                 .summary = "An asset can play for longer than its budget",
                 .explanation = "`budgets` in cine.yaml gives the most seconds for the assets "
                                "whose path or id fits a pattern; of several patterns, the "
                                "tightest counts. A loop that can be repeated is over any budget.",
                 .example = "budgets: {\"cutscenes/*\": 45}"},
        .run = check_budget},
    Check{.rule = {.name = "unused-pattern",
                   .severity = Severity::Warning,
                   .summary = "A budget or an override fits no asset",
                   .explanation =
                       "A misspelt pattern, or a folder that has moved, would leave a budget "
                       "unenforced without a word. It is only checked when the whole project is.",
                   .example = "budgets: {\"cutscene/*\": 45}"}},
};

}  // namespace

std::span<const Check> budget_checks() {
  return kBudgetChecks;
}

const read::Budget* find_budget(const ir::Asset& asset, const Game& game) {
  if (game.project() == nullptr || game.project()->budgets.empty()) return nullptr;
  const std::string path = game.project_path(asset.file->path);
  const read::Budget* found = nullptr;
  for (const read::Budget& budget : game.project()->budgets) {
    const bool is_tighter = found == nullptr || budget.seconds < found->seconds;
    if (is_tighter && budget_fits(budget.pattern.text, path, asset)) found = &budget;
  }
  return found;
}

void check_patterns_fit(std::span<const std::pair<const ir::Asset*, Diagnostics*>> assets,
                        std::span<const std::string> files, const Game& game,
                        Diagnostics& of_project) {
  const read::Project* project = game.project();
  if (project == nullptr) return;
  const auto complain = [&](const read::Written& pattern, std::string_view what) {
    Reporter(*project->file, of_project)
        .at(listed(kBudgetChecks, "unused-pattern"), pattern.span,
            "no {} fits {}, so this has no effect", what, quoted(pattern.text))
        .help("patterns start at the project's folder");
  };
  for (const read::Budget& budget : project->budgets) {
    const auto fits = [&](const auto& each) {
      return budget_fits(budget.pattern.text, game.project_path(each.first->file->path),
                         *each.first);
    };
    if (std::ranges::none_of(assets, fits)) complain(budget.pattern, "asset");
  }
  for (const read::RuleSetting& setting : project->rules) {
    for (const read::Written& pattern : setting.files) {
      const auto fits = [&](const std::string& path) {
        return covers(pattern.text, game.project_path(path));
      };
      if (!fits(project->file->path) && std::ranges::none_of(files, fits))
        complain(pattern, "file");
    }
  }
}

}  // namespace cine::validate
