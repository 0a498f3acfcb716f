#include "validate/rules/budgets.hpp"

#include "compiler/base/numbers.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "validate/rules/check.hpp"
#include "validate/rules/settings.hpp"
#include "validate/rules/wording.hpp"

// The project's budgets, and whether its patterns fit anything.

namespace cine::validate {
namespace {

bool budget_fits(std::string_view pattern, std::string_view path, const ir::Asset& asset) {
  return covers(pattern, path) || paths::matches(pattern, paths::without_extension(path)) ||
         paths::matches(pattern, asset.id);
}

void check_budget(const RuleContext& context, RuleReporter& report) {
  const read::Budget* budget = find_budget(context.asset, context.project);
  if (budget == nullptr) return;
  const Time longest = context.asset.bounds.longest;
  if (longest != kNoTime && longest <= from_seconds(budget->seconds)) return;
  const ir::Node& first = context.asset.nodes.rows().front();
  const Place place{first.end_span.size() > 0 ? first.end_span : context.asset.head, {}};
  std::string length =
      longest == kNoTime ? "this can play for ever" : "this can play for " + seconds(longest);
  if (longest == kNoTime && !context.asset.bounds.exact)
    length = "cine can find no limit to a loop of this";
  report.at(place, "{}, and its budget is {} s", length, decimal(budget->seconds))
      .note(*context.project.config()->file, budget->pattern.span, "the budget is set here")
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
        .is_for_each_language = true,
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

const read::Budget* find_budget(const ir::Asset& asset, const ProjectIndex& project) {
  if (project.config() == nullptr || project.config()->budgets.empty()) return nullptr;
  const std::string path = project.project_path(asset.file->path);
  const read::Budget* found = nullptr;
  for (const read::Budget& budget : project.config()->budgets) {
    const bool is_tighter = found == nullptr || budget.seconds < found->seconds;
    if (is_tighter && budget_fits(budget.pattern.text, path, asset)) found = &budget;
  }
  return found;
}

void check_patterns_fit(std::span<const JudgedAsset> assets, std::span<const std::string> files,
                        const ProjectIndex& project, Diagnostics& of_project) {
  const read::ProjectConfig* config = project.config();
  if (config == nullptr) return;
  const auto complain = [&](const read::Written& pattern, std::string_view what) {
    Reporter(*config->file, of_project)
        .at(listed(kBudgetChecks, "unused-pattern"), pattern.span,
            "no {} fits {}, so this has no effect", what, quoted(pattern.text))
        .help("patterns start at the project's folder");
  };
  for (const read::Budget& budget : config->budgets) {
    const auto fits = [&](const auto& each) {
      return budget_fits(budget.pattern.text, project.project_path(each.first->file->path),
                         *each.first);
    };
    if (std::ranges::none_of(assets, fits)) complain(budget.pattern, "asset");
  }
  for (const read::RuleSetting& setting : config->rules) {
    for (const read::Written& pattern : setting.files) {
      const auto fits = [&](const std::string& path) {
        return covers(pattern.text, project.project_path(path));
      };
      if (!fits(config->file->path) && std::ranges::none_of(files, fits)) complain(pattern, "file");
    }
  }
}

}  // namespace cine::validate
