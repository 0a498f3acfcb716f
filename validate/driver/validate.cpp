#include "validate/driver/validate.hpp"

#include "compiler/base/log.hpp"
#include "compiler/base/quoting.hpp"
#include "validate/rules/budgets.hpp"
#include "validate/rules/settings.hpp"
#include "validate/rules/story.hpp"
#include "validate/rules/validate.hpp"
#include "validate/rules/vocabularies.hpp"

namespace cine::driver {
namespace {

Diagnostics faults_of_dependencies(const Unit& unit) {
  const ProjectState& project = *unit.input.project;
  Diagnostics all;
  const auto add = [&](const auto& dependency) {
    append(all, with_levels(*dependency.file, dependency.diagnostics, project));
  };
  if (project.config) add(*project.config);
  for (const read::Stage* stage : unit.stages) add(*stage);
  for (const read::TrackFile* track : unit.tracks) add(*track);
  return all;
}

/// Whether all the flags that an asset sets are known. They are not if part of it could not be
/// read.
bool has_known_flags(const Unit& unit) {
  if (!unit.asset) return false;
  return unit.asset->kind != wire::AssetKind::Dialogue ||
         std::ranges::none_of(unit.asset->nodes.rows(), &ir::Node::faulty);
}

void log_vocabularies(const ProjectState& project) {
  std::vector<std::string_view> unchecked;
  for (std::size_t index = 0; index < ir::kListedVocabularies.size(); ++index) {
    if (project.index->names(static_cast<ir::Vocabulary>(index)) == nullptr) {
      unchecked.push_back(ir::kListedVocabularies[index].plural);
    }
  }
  if (!project.config || !project.config->assets) unchecked.emplace_back("assets");
  if (!project.config || !project.config->scripts) unchecked.emplace_back("scripts");
  if (unchecked.empty()) return;
  log("{}: not declared, so unchecked: {}",
      project.config ? project.config->file->path : "no project", quoted_list(unchecked, "and"));
}

}  // namespace

Diagnostics with_levels(const SourceFile& file, Diagnostics diagnostics,
                        const ProjectState& project) {
  validate::apply_settings(file, nullptr, *project.index, true, diagnostics);
  return diagnostics;
}

void validate_unit(Unit& unit, bool proves_game) {
  if (!unit.asset) return;
  const Diagnostics faults = faults_of_dependencies(unit);
  const validate::Language* language = unit.languages != nullptr ? unit.languages->source : nullptr;
  unit.has_faulty_dependency =
      has_errors(faults) || (language != nullptr && has_errors(language->diagnostics));
  const bool is_blocked = any_blocks_bake(faults) || !can_play_its_callees(unit);
  unit.can_play = validate::validate(*unit.asset, *unit.input.project->index,
                                     {is_blocked, proves_game, language}, unit.diagnostics);
}

void apply_house_rules(std::span<Unit> units) {
  for (Unit& unit : units) {
    const ProjectState& project = *unit.input.project;
    if (project.house_rules && unit.can_play)
      project.house_rules->check(*unit.asset, unit.metadata, *project.index, unit.diagnostics);
  }
  for (Unit& unit : units) {
    // A suppression may be for a rule that has failed, so it cannot be called unused.
    const ProjectState& project = *unit.input.project;
    if (unit.asset && project.house_rules && project.house_rules->has_failed())
      unit.asset->reports_unused_suppressions = false;
  }
}

void validate_projects(std::span<Unit> units, std::span<ProjectState* const> projects,
                       std::span<const std::string> paths) {
  std::map<const ProjectState*, std::vector<validate::JudgedAsset>> assets;
  for (Unit& unit : units) {
    if (unit.role != Unit::Role::Asset) continue;
    if (!has_known_flags(unit)) unit.input.project->is_whole = false;
    if (unit.asset) assets[unit.input.project].emplace_back(&*unit.asset, &unit.diagnostics);
  }
  for (ProjectState* project : projects) {
    if (assets.contains(project)) log_vocabularies(*project);
    if (project->config && has_errors(project->config->diagnostics)) project->is_whole = false;
    if (project->is_whole) {
      validate::check_flags_are_set(assets[project], *project->index);
      validate::check_patterns_fit(assets[project], paths, *project->index, project->diagnostics);
    }
    project->unproved_goals = static_cast<std::size_t>(std::ranges::count(
        project->diagnostics, &validate::story_rules().unproved, &Diagnostic::rule));
    if (project->config)
      project->diagnostics = with_levels(*project->config->file, project->diagnostics, *project);
  }
}

void report_shared_ids(std::span<Unit> units, IdScope scope) {
  const bool across_projects = scope == IdScope::AllUnits;
  std::map<const ProjectState*, std::unordered_map<std::string_view, const ir::Asset*>> owners;
  for (Unit& unit : units) {
    // An asset that was refused within its project is not reported a second time.
    if (!unit.asset || (across_projects ? !unit.can_play : !unit.input.project->config)) continue;
    const ProjectState* project = across_projects ? nullptr : unit.input.project;
    const auto [owner, is_new] = owners[project].try_emplace(unit.asset->id, &*unit.asset);
    if (is_new) continue;
    unit.can_play = false;
    Reporter(*unit.file, unit.diagnostics)
        .at(rules::kDuplicateId, unit.asset->head, "{} and {} both have the id {}",
            quoted(owner->second->file->path), quoted(unit.file->path), quoted(unit.asset->id))
        .note(*owner->second->file, owner->second->head, "this is the other")
        .help("give one of them another `id`");
  }
}

void apply_levels(Unit& unit) {
  if (unit.file == nullptr) return;
  unit.is_unproved = std::ranges::count(unit.diagnostics, &validate::story_rules().unproved,
                                        &Diagnostic::rule) > 0;
  const ProjectState& project = *unit.input.project;
  validate::apply_settings(*unit.file, unit.asset ? &*unit.asset : nullptr, *project.index,
                           project.is_whole, unit.diagnostics);
}

}  // namespace cine::driver
