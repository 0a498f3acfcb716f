#include "validate/validate.hpp"

#include <cassert>

#include "compiler/source/spelling.hpp"
#include "validate/bounds/bounds.hpp"
#include "validate/registry.hpp"
#include "validate/settings.hpp"

namespace cine::validate {
namespace {

void run_checks(Check::Needs needs, const Survey& survey, Reporter& report) {
  for (const Check* check : all_checks()) {
    if (check->run == nullptr || check->needs != needs) continue;
    const Setting setting = setting_for(survey.game.project(), survey.path, check->rule);
    if (setting.level == Severity::Off && !check->rule.guards_play) continue;
    Findings findings(*check, report, setting.options);
    check->run(survey, findings);
  }
}

bool is_about_flow(const Diagnostic& diagnostic) {
  return std::ranges::any_of(story_checks(),
                             [&](const Check& check) { return &check.rule == diagnostic.rule; });
}

bool is_sound(const Diagnostics& diagnostics) {
  return std::ranges::none_of(diagnostics, [](const Diagnostic& diagnostic) {
    return diagnostic.is_binding() && !is_about_flow(diagnostic);
  });
}

}  // namespace

const Rule& Findings::rule() const {
  return check_.rule;
}

double Findings::option(std::string_view name) const {
  if (const auto set = options_.find(name); set != options_.end()) return set->second;
  const auto field = std::ranges::find(check_.options, name, &read::Field::name);
  assert(field != check_.options.end());
  return field->fallback.value_or(0);
}

bool validate(ir::Asset& asset, const Game& game, bool rests_on_faults, Diagnostics& diagnostics) {
  Reporter report(*asset.file, diagnostics);
  const flow::Flow flow(asset);
  const std::string path = game.project_path(asset.file->path);
  Survey survey{asset, flow, game, path};
  check_vocabularies(asset, game, report);
  run_checks(Check::Needs::Nothing, survey, report);
  if (rests_on_faults || !is_sound(diagnostics)) return false;

  asset.bounds = bounds::measure(asset, flow);
  if (std::max({asset.bounds.longest, asset.bounds.longest_once, asset.bounds.shortest}) >
      kMaxPlay) {
    report.at(rules::kLimit, asset.head, "a play of this could last more than 10^9 seconds")
        .help("look for a `limit` or a `speed` that is far out");
    return false;
  }
  const std::vector<CameraMove> moves = sample_camera_moves(asset);
  survey.camera_moves = moves;
  run_checks(Check::Needs::SoundAsset, survey, report);
  return true;
}

}  // namespace cine::validate
