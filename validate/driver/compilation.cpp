#include "validate/driver/compilation.hpp"

#include "compiler/base/paths.hpp"
#include "validate/driver/calls.hpp"
#include "validate/driver/games.hpp"
#include "validate/driver/link.hpp"
#include "validate/driver/parse.hpp"
#include "validate/driver/read.hpp"
#include "validate/driver/rigs.hpp"
#include "validate/driver/translate.hpp"
#include "validate/driver/validate.hpp"
#include "validate/driver/yarn_unit.hpp"

namespace cine::driver {
namespace {

/// Frees what only baking needs. A dialogue may yet be proved as a callee, or with its game. Of any
/// other asset the prover needs only the bounds, and an empty timeline to replay.
void drop_bake_data(ir::Asset& asset) {
  asset.references = std::vector<ir::Reference>();
  if (asset.kind == wire::AssetKind::Dialogue) return;
  asset.cues = {};
  asset.channels = {};
  asset.cameras = {};
  asset.bounds.route.clear();
  for (ir::Node& node : asset.nodes.rows()) node.timeline = {};
}

template <class Units>
std::vector<Unit*> units_of(Units& units, const ProjectState* project) {
  std::vector<Unit*> own;
  for (Unit& unit : units) {
    if (unit.input.project == project) own.push_back(&unit);
  }
  return own;
}

/// Whether other assets may come to need this file's tree.
bool may_be_dependency(const SourceFile& file, std::optional<read::Kind> kind) {
  if (!kind) return read::may_be_stage(file);
  return kind == read::Kind::Stage || kind == read::Kind::Track;
}

}  // namespace

Compilation::Compilation(Files& files, const Request& request)
    : files_(files),
      projects_(files, request),
      tracks_(files, parsed_),
      languages_(files),
      sets_(files),
      proves_game_(request.proves_game),
      saliency_(request.saliency) {
  std::vector<Input> others = find(request);
  stages_.emplace(files, parsed_, paths_, request.stage);
  read_rigs(others, request.workers);
  for_each_index(units_.size(), request.workers, "Checked", [&](std::size_t index) {
    Unit& unit = units_[index];
    check_unless_it_plays_others(unit);
    const bool is_needed = request.keeps_assets || plays_others(unit) ||
                           unit.input.project->house_rules ||
                           (unit.asset && unit.asset->is_of_translated_game);
    if (unit.asset && !is_needed) drop_bake_data(*unit.asset);
  });
  const std::vector<ProjectState*> games =
      request.proves_game ? projects_to_prove() : std::vector<ProjectState*>{};
  read_rest_of_games(games, others, request.workers);
  validate_callers(others, request.workers);
  for (ProjectState* project : games)
    validate_game(*project, units_of(units_, project), units_of(dependencies_, project));
  require_languages(units_, request);
  translate_units(units_, callers_, request, languages_, files_);
  validate_together(request);
}

void Compilation::check_unless_it_plays_others(Unit& unit) {
  if (unit.file == nullptr) parse_and_read(unit);
  link_unit(unit, tracks_);
  link_languages(unit, languages_, files_);
  if (!plays_others(unit)) validate_unit(unit, proves_game_);
}

/// The projects that have goals to judge, or an input that may depend on the rest of their game.
std::vector<ProjectState*> Compilation::projects_to_prove() {
  std::vector<ProjectState*> games = projects_.all();
  std::erase_if(games, [&](const ProjectState* project) {
    const ir::Game* game = project->index->game();
    if (game == nullptr) return true;
    if (project->is_whole && (game->starts || !game->goals.empty())) return false;
    return std::ranges::none_of(units_, [&](const Unit& unit) {
      return unit.input.project == project && may_need_its_game(unit);
    });
  });
  return games;
}

/// Moves those of `others` that belong to these projects into `dependencies_`, and reads them.
void Compilation::read_rest_of_games(std::span<ProjectState* const> games,
                                     std::vector<Input>& others, const Workers& workers) {
  std::erase_if(others, [&](const Input& other) {
    const bool is_in_a_game = std::ranges::count(games, other.project) > 0;
    if (is_in_a_game) dependencies_.push_back({.input = other});
    return is_in_a_game;
  });
  for_each_index(dependencies_.size(), workers, "Read",
                 [&](std::size_t index) { check_unless_it_plays_others(dependencies_[index]); });
}

/// Makes a unit of each input, and returns the other files of their projects.
std::vector<Input> Compilation::find(const Request& request) {
  Inputs inputs = request.only_named ? named_inputs(files_, projects_, request.paths)
                                     : find_inputs(files_, projects_, request.paths);
  unreadable_folders_ = std::move(inputs.unreadable);
  folders_ = std::move(inputs.folders);
  omissions_ = std::move(inputs.omissions);
  units_.reserve(inputs.files.size());
  for (Input& input : inputs.files) {
    paths_.push_back(input.path);
    units_.push_back({.input = std::move(input)});
  }
  std::vector<Input> others = rest_of_projects();
  const auto add_scripts = [&](const Input& input) {
    if (input.is_yarn()) yarn_assets_.push_back(input);
    std::ranges::remove_copy(input.scripts, std::back_inserter(paths_), input.path);
  };
  for (const Unit& unit : units_) add_scripts(unit.input);
  for (const Input& other : others) {
    paths_.push_back(other.path);
    add_scripts(other);
  }
  return others;
}

/// The files of the inputs' projects that are not inputs themselves. Their stages and rigs count,
/// so that one file is judged as it would be with the rest; their own faults are not reported.
std::vector<Input> Compilation::rest_of_projects() {
  std::vector<Input> others;
  std::set<std::string> known;
  for (ProjectState* project : projects_.all()) {
    if (!project->config || project->is_whole) continue;
    if (known.empty()) {
      for (const std::string& path : paths_) known.insert(files_.identity(path));
    }
    for (Input& input : project_inputs(files_, projects_, *project).files) {
      if (!known.contains(files_.identity(input.path))) others.push_back(std::move(input));
    }
  }
  return others;
}

void Compilation::read_rigs(std::span<const Input> others, const Workers& workers) {
  const auto input_at = [&](std::size_t index) -> const Input& {
    return index < units_.size() ? units_[index].input : others[index - units_.size()];
  };
  std::vector<char> is_rig(units_.size() + others.size());
  for_each_index(is_rig.size(), workers, "Read", [&](std::size_t index) {
    is_rig[index] = is_rig_file(files_, parsed_, input_at(index).path) ? 1 : 0;
  });
  for (std::size_t index = 0; index < is_rig.size(); ++index) {
    if (is_rig[index] == 0) continue;
    Unit other{.input = input_at(index)};
    Unit& rig = index < units_.size() ? units_[index] : other;
    parse_and_read(rig);
    declare_cameras(rig);
    declare_rig(rig, tracks_);
  }
}

void Compilation::parse_and_read(Unit& unit) {
  if (unit.input.is_yarn()) {
    unit.languages = &languages_.of_yarn(unit.input, unit.diagnostics);
    return read_yarn_unit(unit, files_, saliency_);
  }
  const std::shared_ptr<const read::ParsedFile> parsed = parse_unit(unit, files_, parsed_);
  if (!parsed) return;
  read_unit(unit, *parsed, *stages_, sets_);
  if (!may_be_dependency(*unit.file, parsed->kind)) parsed_.release(*unit.file);
}

void Compilation::validate_callers(std::span<const Input> others, const Workers& workers) {
  std::vector<Unit*> callers;
  for (Unit& unit : units_) {
    if (plays_others(unit)) callers.push_back(&unit);
  }
  for (Unit& unit : dependencies_) {
    if (plays_others(unit)) callers.push_back(&unit);
  }
  if (callers.empty()) return;
  AssetDirectory directory(files_, projects_, units_, others, dependencies_,
                           [&](Unit& unit) { check_unless_it_plays_others(unit); });
  for (const std::vector<Unit*>& group : resolve_calls(std::move(callers), directory)) {
    for_each_index(group.size(), workers, "Checked", [&](std::size_t index) {
      link_callees(*group[index]);
      validate_unit(*group[index], proves_game_);
    });
    std::ranges::copy(group, std::back_inserter(callers_));
  }
}

/// The part of validation that needs every unit.
void Compilation::validate_together(const Request& request) {
  const std::vector<ProjectState*> projects = projects_.all();
  if (request.runs_house_rules) apply_house_rules(units_);
  std::vector<std::string> paths = paths_;
  for (const validate::Language* language : languages_.all()) {
    if (!language->strings_path.empty()) paths.push_back(language->strings_path);
  }
  validate_projects(units_, projects, paths);
  report_shared_ids(units_, IdScope::EachProject);
  report_shared_keys(units_);
  for (Unit& unit : units_) apply_levels(unit);
  for (Unit& unit : dependencies_) apply_levels(unit);
  for (Unit* caller : callers_) {
    for (const auto& [name, callee] : caller->callees)
      caller->has_faulty_dependency |= !callee->passes();
  }
  for (const ProjectState* project : projects)
    std::ranges::copy(project->index->searched_folders(), std::back_inserter(folders_));
  for (const validate::Language* language : languages_.all()) {
    if (language->recordings)
      std::ranges::copy(language->recordings->folders(), std::back_inserter(folders_));
  }
}

const ProjectState& Compilation::project_of(const std::string& path) const {
  return projects_.of_folder(paths::parent(path));
}

std::vector<const Rule*> Compilation::house_rules() const {
  std::vector<const Rule*> rules;
  for (const ProjectState* project : projects_.all())
    std::ranges::copy(project->index->house_rules(), std::back_inserter(rules));
  return rules;
}

void Compilation::require_unique_ids() {
  report_shared_ids(units_, IdScope::AllUnits);
}

Diagnostics Compilation::diagnostics() const {
  Diagnostics all;
  for (const ProjectState* project : projects_.all()) {
    append(all, project->diagnostics);
    append(all, project->script_faults);
  }
  for (const validate::Language* language : languages_.all()) append(all, language->diagnostics);
  std::set<const read::Stage*> stages;
  const auto add_unit = [&](const Unit& unit) {
    append(all, unit.diagnostics);
    for (const read::TrackFile* track : unit.tracks) {
      const Diagnostics own = with_levels(*track->file, track->diagnostics, *unit.input.project);
      if (has_errors(own)) append(all, own);
    }
    for (const read::Stage* stage : unit.stages) {
      if (stages.insert(stage).second)
        append(all, with_levels(*stage->file, stage->diagnostics, *unit.input.project));
    }
  };
  for (const Unit& unit : units_) add_unit(unit);
  std::set<const Unit*> faulty_callees;
  for (const Unit* caller : callers_) {
    // The calls that form a circle are not among `callees`, but each member of one is a caller.
    if (!caller->passes()) faulty_callees.insert(caller);
    for (const auto& [name, callee] : caller->callees) {
      if (!callee->passes()) faulty_callees.insert(callee);
    }
  }
  for (const Unit& unit : dependencies_) {
    if (faulty_callees.contains(&unit)) add_unit(unit);
  }
  std::ranges::for_each(all, point_into_parts);
  sort_and_merge(all);
  return all;
}

std::vector<std::string> Compilation::unreadable() const {
  std::vector<std::string> all = unreadable_folders_;
  for (const Unit& unit : units_) {
    if (!unit.unreadable.empty()) all.push_back(unit.unreadable);
  }
  return all;
}

std::size_t Compilation::unproved_goals() const {
  std::size_t goals = 0;
  for (const ProjectState* project : projects_.all()) goals += project->unproved_goals;
  return goals;
}

std::size_t Compilation::count(Unit::Role role) const {
  return static_cast<std::size_t>(std::ranges::count(units_, role, &Unit::role));
}

}  // namespace cine::driver
