#include "compiler/source/paths.hpp"
#include "compiler/source/spelling.hpp"
#include "validate/check.hpp"
#include "validate/registry.hpp"
#include "validate/settings.hpp"
#include "validate/validate.hpp"

// What the project declares: its files, its flags and its budgets.

namespace cine::validate {
namespace {

void check_files(const Survey& survey, Findings& report) {
  const read::Project* project = survey.game.project();
  if (project == nullptr || !project->assets) return;
  for (const auto& [vocabulary, path, place] : survey.asset.references) {
    if (vocabulary != ir::Vocabulary::Files && vocabulary != ir::Vocabulary::Tracks) continue;
    const Game::FileSearch search = survey.game.find_asset(path);
    if (search.found) continue;
    Reporter::Builder fault =
        report.at(place, "there is no file {} among the project's assets", quoted(path));
    if (lower_case(search.nearest) == lower_case(paths::normal(path))) {
      fault.help("the file is {}: letter case matters on most platforms", quoted(search.nearest));
    } else if (!search.nearest.empty()) {
      fault.help("did you mean {}?", quoted(search.nearest));
    } else {
      std::vector<std::string_view> roots;
      for (const read::Written& root : *project->assets) roots.push_back(root.text);
      if (!roots.empty()) fault.help("it was looked for under {}", quoted_list(roots, "and"));
    }
  }
}

void report_unknown_function(std::string_view name, const Place& place, const Game& game,
                             Reporter& report) {
  Reporter::Builder fault =
      report
          .at(rules::kUnknownTarget, place, "no script defines a global function {}", quoted(name))
          .adjustable();
  const Names* locals = game.names(ir::Vocabulary::LocalFunctions);
  if (locals != nullptr && locals->contains(name)) {
    fault.help("{} is `local`, so no action can call it", quoted(name));
  } else {
    fault.help("define it in one of the project's `scripts`")
        .suggest(name, game.names(ir::Vocabulary::Functions)->all(), "functions");
  }
}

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

constexpr Check kMissingFile{
    .rule = {.name = "missing-file",
             .summary = "A file that content or the project names does not exist",
             .explanation =
                 "Once the project gives `assets`, every voice, portrait, recording and track must "
                 "be under "
                 "one of those folders, in exactly that letter case: a path that works on Windows "
                 "by luck fails on consoles and Linux.",
             .example = "audio: \"vo/Osk_01.ogg\""},
    .needs = Check::Needs::Nothing,
    .run = check_files};

constexpr Check kFlagNeverSet{
    .rule = {
        .name = "flag-never-set",
        .severity = Severity::Warning,
        .summary = "A condition reads a flag that nothing sets",
        .explanation = "No dialogue of the project sets it, and `names.flags` does not list it as "
                       "one that the game "
                       "sets, so it is probably misspelt. Once `names.flags` is given, it is the "
                       "error `unknown-target`. It takes every "
                       "file to tell, so it is only checked when a whole project or folder is.",
        .example = "Branch(id: \"known\", if: \"met_oks\", then: \"again\", else: \"first\")"}};

constexpr Check kDuplicateOutput{
    .rule = {
        .name = "duplicate-output",
        .guards_play = true,
        .summary = "Two sources would be baked to one file",
        .explanation =
            "An output is named after its source without the extension, so one would overwrite the "
            "other. Rename one, or build them to different folders.",
        .example = "cine build intro.json intro.yaml -o baked"}};

constexpr std::array kProjectChecks{
    kMissingFile,
    kFlagNeverSet,
    kDuplicateOutput,
    Check{
        .rule =
            {.name = "lua-error",
             .summary = "A house rule or a script has raised an error, or was stopped",
             .explanation =
                 "The fault is in the Lua file, and the rule did not finish its work. Scripts run "
                 "with limits on their work and memory, and without files, modules or the clock.",
             .example = "report(cue, \"the shot \" .. cue.nmae .. \" is too long\")"}},
    Check{.rule = {.name = "over-budget",
                   .summary = "An asset can play for longer than its budget",
                   .explanation = "`budgets` in cine.yaml gives the most seconds for the assets "
                                  "whose path or id fits a "
                                  "pattern; of several patterns, the tightest counts. A loop "
                                  "that can be repeated is "
                                  "over any budget.",
                   .example = "budgets: {\"cutscenes/*\": 45}"},
          .run = check_budget},
    Check{.rule = {.name = "unused-pattern",
                   .severity = Severity::Warning,
                   .summary = "A budget or an override fits no asset",
                   .explanation = "A misspelt pattern, or a folder that has moved, would leave a "
                                  "budget unenforced without a "
                                  "word. It is only checked when the whole project is.",
                   .example = "budgets: {\"cutscene/*\": 45}"}},
    Check{.rule = {.name = "unused-allow",
                   .severity = Severity::Warning,
                   .summary = "An allowance no longer allows anything",
                   .explanation = "A `cine: allow RULE` comment or an `x-allow` field that "
                                  "outlives its fault would hide "
                                  "the next one.",
                   .example = "End(id: \"bye\"),  // cine: allow reading-speed"}},
};

/// A name that is not in the list fails to compile.
consteval const Rule& listed(std::string_view name) {
  for (const Check& check : kProjectChecks) {
    if (check.rule.name == name) return check.rule;
  }
  throw std::logic_error("there is no such rule");
}

}  // namespace

std::span<const Check> project_checks() {
  return kProjectChecks;
}

const Rule& missing_file_rule() {
  return listed("missing-file");
}

const Rule& unused_allow_rule() {
  return listed("unused-allow");
}

const Rule& flag_never_set_rule() {
  return listed("flag-never-set");
}

const Rule& lua_error_rule() {
  return listed("lua-error");
}

const Rule& duplicate_output_rule() {
  return listed("duplicate-output");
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

void check_flags_are_set(std::span<const std::pair<const ir::Asset*, Diagnostics*>> assets,
                         const Game& game) {
  const Names* declared = game.names(ir::Vocabulary::Flags);
  Names known;
  for (const std::string_view name :
       declared != nullptr ? declared->all() : std::span<const std::string_view>{}) {
    known.add(std::string(name));
  }
  for (const auto& [asset, diagnostics] : assets) {
    for (const ir::Flag& flag : asset->flags.rows()) {
      if (flag.is_set) known.add(std::string((*asset)[flag.name]));
    }
  }
  for (const auto& [asset, diagnostics] : assets) {
    Reporter report(*asset->file, *diagnostics);
    for (const ir::Flag& flag : asset->flags.rows()) {
      const std::string_view name = (*asset)[flag.name];
      if (!flag.first_read || known.contains(name)) continue;
      // Like any other vocabulary, flags are enforced once they are listed.
      Reporter::Builder fault =
          report.at(declared != nullptr ? rules::kUnknownTarget : listed("flag-never-set"),
                    *flag.first_read, "nothing sets the flag {}", quoted(name));
      if (!fault.adjustable().suggest(name, known.all(), "flags").guessed()) {
        fault.help("if the game sets it, list it under `names.flags` in cine.yaml");
      }
    }
  }
}

void check_patterns_fit(std::span<const std::pair<const ir::Asset*, Diagnostics*>> assets,
                        std::span<const std::string> files, const Game& game,
                        Diagnostics& of_project) {
  const read::Project* project = game.project();
  if (project == nullptr) return;
  const auto complain = [&](const read::Written& pattern, std::string_view what) {
    Reporter(*project->file, of_project)
        .at(listed("unused-pattern"), pattern.span, "no {} fits {}, so this has no effect", what,
            quoted(pattern.text))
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

void check_vocabularies(const ir::Asset& asset, const Game& game, Reporter& report) {
  for (const auto& [vocabulary, name, place] : asset.references) {
    const Names* names = game.names(vocabulary);
    if (names == nullptr || names->contains(name)) continue;
    if (vocabulary == ir::Vocabulary::Functions) {
      report_unknown_function(name, place, game, report);
      continue;
    }
    const auto [plural, singular] = ir::kListedVocabularies[static_cast<std::size_t>(vocabulary)];
    report.at(rules::kUnknownTarget, place, "no {} is named {}", singular, quoted(name))
        .adjustable()
        .help("add it to `names.{}` in cine.yaml", plural)
        .suggest(name, names->all(), plural == "music" ? "pieces of music" : plural);
  }
}

}  // namespace cine::validate
