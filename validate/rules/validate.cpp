#include "validate/rules/validate.hpp"

#include "validate/bounds/bounds.hpp"
#include "validate/rules/game.hpp"
#include "validate/rules/registry.hpp"
#include "validate/rules/settings.hpp"
#include "validate/rules/story_findings.hpp"
#include "validate/rules/vocabularies.hpp"

namespace cine::validate {
namespace {

void run_check(const Check& check, const EffectiveSetting& setting, const RuleContext& context,
               Reporter& report) {
  if (setting.level == Severity::Off && !check.rule.always_error) return;
  RuleReporter rule_report(check, report, setting.options);
  check.run(context, rule_report);
}

void run_checks(Check::Needs needs, const RuleContext& context, Reporter& report) {
  for (const Check* check : all_checks()) {
    if (check->run != nullptr && check->needs == needs)
      run_check(*check, setting_for(context.project.config(), context.path, check->rule), context,
                report);
  }
}

bool has_conditions(const ir::Asset& asset) {
  return std::ranges::any_of(
             asset.nodes.rows(),
             [](const ir::Node& node) { return node.exit == wire::Exit::Branch; }) ||
         std::ranges::any_of(asset.options.rows(), [](const ir::Option& option) {
           return option.guard || option.condition != wire::kAlways;
         });
}

/// Proves an asset that does not depend on the rest of its game.
void check_story(const ir::Asset& asset, const ProjectIndex& project, flow::Prover& prover,
                 bool proves_game, bool can_play, Diagnostics& diagnostics) {
  StoryFindings findings(
      [&](const ir::Asset& at) { return &at == &asset ? &diagnostics : nullptr; });
  findings.reports_doubts = can_play && proves_game;
  findings.can_replay = can_play;
  report_stuck_plays(prover, 0, project, proves_game && can_play, findings);
  // What a first play does not come to, a later one may, if the dialogue keeps marks or picks.
  if (!can_play || !has_conditions(asset) || (!proves_game && asset.variables.size() > 0)) return;
  for (const flow::DeadContent& dead :
       prover.dead_content([&](const ir::Asset& at) { return &at == &asset; }))
    findings.add(dead);
}

/// Returns whether the bounds are within the limit.
bool add_bounds(ir::Asset& asset, const RuleContext& context, Reporter& report) {
  asset.bounds = bounds::measure(asset, context.links, context.prover);
  if (std::max({asset.bounds.longest, asset.bounds.longest_once, asset.bounds.shortest}) <=
      kMaxPlay)
    return true;
  report.at(rules::kLimit, asset.head, "a play of this could last more than 10^9 seconds")
      .help("look for a `limit` or a `speed` that is far out");
  return false;
}

/// Whether the asset allows a rule that only the proof of the whole game can be sure of.
bool allows_a_story_rule(const ir::Asset& asset) {
  return std::ranges::any_of(story_checks(), [&](const Check& check) {
    return std::ranges::count(asset.suppressions, check.rule.name, &ir::Suppression::rule) > 0;
  });
}

}  // namespace

void validate_translation(ir::Asset& translation, const ProjectIndex& project,
                          const Language& language, Diagnostics& diagnostics) {
  Reporter report(*translation.file, diagnostics);
  const flow::Links links(translation);
  const flow::Prover prover(translation, flow::Prover::Scope::FirstPlay);
  const std::string path = project.project_path(translation.file->path);
  const std::string strings_path = project.project_path(language.strings_path);
  const footage::Footage no_footage;
  const RuleContext context{translation, links, prover, project, path, no_footage, &language};
  if (!add_bounds(translation, context, report)) return;
  for (const Check* check : all_checks()) {
    if (check->is_for_each_language)
      run_check(*check, setting_for(project.config(), path, check->rule, strings_path), context,
                report);
  }
}

bool validate(ir::Asset& asset, const ProjectIndex& project, const ValidationOptions& options,
              Diagnostics& diagnostics) {
  Reporter report(*asset.file, diagnostics);
  const flow::Links links(asset);
  flow::Prover prover(
      asset, options.proves_game ? flow::Prover::Scope::AllPlays : flow::Prover::Scope::FirstPlay);
  const std::string path = project.project_path(asset.file->path);
  footage::Footage footage;
  const RuleContext context{asset, links, prover, project, path, footage, options.language};
  check_vocabularies(asset, project, report);
  run_checks(Check::Needs::Nothing, context, report);
  const bool can_play = !options.has_faulty_dependency && !any_blocks_bake(diagnostics) &&
                        add_bounds(asset, context, report);

  if (asset.kind == wire::AssetKind::Dialogue && !depends_on_the_game(asset, project)) {
    check_story(asset, project, prover, options.proves_game, can_play, diagnostics);
  } else if (asset.kind == wire::AssetKind::Dialogue && !(can_play && options.proves_game)) {
    check_first_play(asset, project, can_play, diagnostics);
  }
  asset.gets_stuck = can_play && any_blocks_bake(diagnostics);
  if (!options.proves_game && allows_a_story_rule(asset)) asset.reports_unused_suppressions = false;
  if (!can_play) return false;

  footage = footage::film(asset, project.only_rig());
  run_checks(Check::Needs::ValidAsset, context, report);
  return true;
}

}  // namespace cine::validate
