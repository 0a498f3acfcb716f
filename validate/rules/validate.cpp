#include "validate/rules/validate.hpp"

#include "validate/bounds/bounds.hpp"
#include "validate/rules/registry.hpp"
#include "validate/rules/settings.hpp"
#include "validate/rules/vocabularies.hpp"

namespace cine::validate {
namespace {

void run_checks(Check::Needs needs, const RuleContext& context, Reporter& report) {
  for (const Check* check : all_checks()) {
    if (check->run == nullptr || check->needs != needs) continue;
    const EffectiveSetting setting =
        setting_for(context.project.config(), context.path, check->rule);
    if (setting.level == Severity::Off && !check->rule.always_error) continue;
    RuleReporter rule_report(*check, report, setting.options);
    check->run(context, rule_report);
  }
}

bool is_about_flow(const Diagnostic& diagnostic) {
  return std::ranges::any_of(story_checks(),
                             [&](const Check& check) { return &check.rule == diagnostic.rule; });
}

bool is_valid(const Diagnostics& diagnostics) {
  return std::ranges::none_of(diagnostics, [](const Diagnostic& diagnostic) {
    return diagnostic.blocks_bake() && !is_about_flow(diagnostic);
  });
}

}  // namespace

const Rule& RuleReporter::rule() const {
  return check_.rule;
}

double RuleReporter::option(std::string_view name) const {
  return option_value(check_.options, options_, name);
}

bool validate(ir::Asset& asset, const ProjectIndex& project, bool has_faulty_dependency,
              Diagnostics& diagnostics) {
  Reporter report(*asset.file, diagnostics);
  const flow::Flow flow(asset);
  const std::string path = project.project_path(asset.file->path);
  RuleContext context{asset, flow, project, path};
  check_vocabularies(asset, project, report);
  run_checks(Check::Needs::Nothing, context, report);
  if (has_faulty_dependency || !is_valid(diagnostics)) return false;

  asset.bounds = bounds::measure(asset, flow);
  if (std::max({asset.bounds.longest, asset.bounds.longest_once, asset.bounds.shortest}) >
      kMaxPlay) {
    report.at(rules::kLimit, asset.head, "a play of this could last more than 10^9 seconds")
        .help("look for a `limit` or a `speed` that is far out");
    return false;
  }
  const std::vector<CameraMove> moves = sample_camera_moves(asset);
  context.camera_moves = moves;
  context.gets_stuck = std::ranges::any_of(diagnostics, &Diagnostic::blocks_bake);
  run_checks(Check::Needs::ValidAsset, context, report);
  return true;
}

}  // namespace cine::validate
