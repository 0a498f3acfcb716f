#include "cli/pipeline/compilation.hpp"

#include "cli/pipeline/baked.hpp"
#include "cli/pipeline/rigs.hpp"
#include "cli/support/failure.hpp"
#include "cli/support/log.hpp"
#include "compiler/read/camera/readers.hpp"
#include "compiler/read/cues/reader.hpp"
#include "compiler/read/dialogue/reader.hpp"
#include "compiler/read/scene/reader.hpp"
#include "compiler/source/paths.hpp"
#include "compiler/source/spelling.hpp"
#include "compiler/syntax/parse.hpp"
#include "validate/validate.hpp"

namespace cine::cli {
namespace {

using read::Kind;
using Role = Unit::Role;

void report_unknown_document(Reporter& report, Span span) {
  report
      .at(rules::kUnknownDocument, span,
          "this file is not a scene, a cue sheet, a dialogue, a rig or a track")
      .help(
          "a scene has `id`, `duration` and `tracks`; a cue sheet `end`, `cast` and `cues`; a "
          "dialogue `speakers`, `start` and `nodes`; a rig `director` and `cameras`; a track "
          "`points` and `secs`");
}

void report_unknown_syntax(Reporter& report) {
  const bool is_baked = is_baked_path(report.file().path);
  report
      .at(rules::kUnknownDocument, Span{}, "this file is {}",
          is_baked ? "baked already" : "not YAML, JSON or RON, to go by its name")
      .help("{}", is_baked ? "`bounds`, `play`, `dump` and the export of subtitles read baked files"
                           : "the extensions are `.yaml`, `.yml`, `.json` and `.ron`");
}

std::string default_id(const Unit& unit) {
  const std::string path = unit.input.home->game->project_path(unit.input.path);
  const bool is_inside = unit.input.home->project && !path.starts_with("../");
  return std::string(paths::without_extension(is_inside ? path : paths::file_name(path)));
}

/// For the kinds that need nothing from outside their file.
auto reader_of(Kind kind) {
  if (kind == Kind::Scene) return read::read_scene;
  if (kind == Kind::Rig) return read::read_rig;
  return kind == Kind::Track ? read::read_camera_track : read::read_dialogue;
}

void append(Diagnostics& all, const Diagnostics& more) {
  all.insert(all.end(), more.begin(), more.end());
}

/// The diagnostics of a stage, a track or a project, at the levels that the project sets.
template <class Part>
Diagnostics settled(const Part& part, const Home& home) {
  Diagnostics own = part.diagnostics;
  validate::apply_settings(*part.file, nullptr, *home.game, true, own);
  return own;
}

Diagnostics faults_beneath(const Unit& unit) {
  const Home& home = *unit.input.home;
  Diagnostics all = home.project ? settled(*home.project, home) : Diagnostics{};
  for (const read::Stage* stage : unit.stages) append(all, settled(*stage, home));
  for (const read::TrackFile* track : unit.tracks) append(all, settled(*track, home));
  return all;
}

/// Where a project lists its sources, a file among them that says nothing may be one that was cut
/// short.
void pass_over(Unit& unit, const std::optional<syntax::Document>& document, Reporter& report) {
  log("skipped {}", unit.input.path);
  unit.diagnostics.clear();
  const read::Project* project = unit.input.home->project.get();
  if (project == nullptr || project->sources.empty() || (document && !document->root.is_null()))
    return;
  report
      .at(rules::kUnknownDocument, Span{}, "this file is skipped, as it {}",
          trim(unit.file->text).empty() || document ? "is empty" : "does not parse")
      .as(Severity::Warning)
      .adjustable()
      .help("if it is content, it is damaged; if not, list it under `exclude` in cine.yaml");
}

void drop_bulk(ir::Asset& asset) {
  asset.cues = {};
  asset.channels = {};
  asset.texts = {};
  asset.options = {};
  asset.references = std::vector<ir::Reference>();
}

void log_vocabularies(const Home& home) {
  std::vector<std::string_view> unchecked;
  for (std::size_t index = 0; index < ir::kListedVocabularies.size(); ++index) {
    if (home.game->names(static_cast<ir::Vocabulary>(index)) == nullptr) {
      unchecked.push_back(ir::kListedVocabularies[index].plural);
    }
  }
  if (!home.project || !home.project->assets) unchecked.emplace_back("assets");
  if (!home.project || !home.project->scripts) unchecked.emplace_back("scripts");
  if (unchecked.empty()) return;
  log("{}: not declared, so unchecked: {}", home.project ? home.project->file->path : "no project",
      quoted_list(unchecked, "and"));
}

}  // namespace

Compilation::Compilation(Files& files, const Request& request)
    : files_(files), projects_(files, request.project), tracks_(files) {
  Inputs inputs = request.only_named ? named_inputs(files, projects_, request.paths)
                                     : find_inputs(files, projects_, request.paths);
  unreadable_folders_ = std::move(inputs.unreadable);
  folders_ = std::move(inputs.folders);
  units_.reserve(inputs.files.size());
  for (Input& input : inputs.files) {
    paths_.push_back(input.path);
    units_.push_back({.input = std::move(input)});
  }
  const std::vector<Input> others = rest_of_projects();
  for (const Input& other : others) paths_.push_back(other.path);
  stages_.emplace(files, paths_);
  if (!request.stage.empty()) choose_stage(paths::normal(request.stage));

  declare_cameras(others, request.workers);
  for_each_index(units_.size(), request.workers, "Checked", [&](std::size_t index) {
    Unit& unit = units_[index];
    if (unit.file == nullptr) compile(unit);
    if (!request.keeps_assets && unit.asset && !unit.input.home->house_rules)
      drop_bulk(*unit.asset);
  });
  if (request.runs_house_rules) apply_house_rules();
  check_whole_games();
  report_shared_ids(false);
  for (Unit& unit : units_) {
    if (unit.file == nullptr) continue;
    const Home& home = *unit.input.home;
    validate::apply_settings(*unit.file, unit.asset ? &*unit.asset : nullptr, *home.game,
                             home.is_whole, unit.diagnostics);
  }
}

void Compilation::choose_stage(const std::string& path) {
  const SourceFile& file = require_source(files_, path);
  chosen_stages_ = stages_->made_with(file);
  std::erase_if(chosen_stages_, [&](const read::Stage* stage) { return stage->file != &file; });
  if (chosen_stages_.empty()) chosen_stages_ = stages_->stages_in(file);
  if (chosen_stages_.empty()) {
    throw Failure(Status::WrongCall,
                  fmt::format("{} is not a stage: it has no `world.cutscene`", quoted(path)));
  }
}

/// The files of the inputs' projects that are not inputs themselves. Their stages and rigs count,
/// so that one file is judged as it would be with the rest; their own faults are left unsaid.
std::vector<Input> Compilation::rest_of_projects() {
  std::vector<Input> others;
  std::set<std::string> known;
  for (Home* home : projects_.all()) {
    if (!home->project || home->is_whole) continue;
    if (known.empty()) {
      for (const std::string& path : paths_) known.insert(files_.identity(path));
    }
    for (Input& input : project_inputs(files_, projects_, *home).files) {
      if (!known.contains(files_.identity(input.path))) others.push_back(std::move(input));
    }
  }
  return others;
}

/// Rigs are compiled first, as they declare the cameras.
void Compilation::declare_cameras(std::span<const Input> others, const Workers& workers) {
  const auto input_at = [&](std::size_t index) -> const Input& {
    return index < units_.size() ? units_[index].input : others[index - units_.size()];
  };
  std::vector<char> is_rig(units_.size() + others.size());
  for_each_index(is_rig.size(), workers, "Read", [&](std::size_t index) {
    is_rig[index] = is_rig_file(files_, input_at(index).path) ? 1 : 0;
  });
  for (std::size_t index = 0; index < is_rig.size(); ++index) {
    if (is_rig[index] == 0) continue;
    Unit other{.input = input_at(index)};
    Unit& unit = index < units_.size() ? units_[index] : other;
    compile(unit);
    validate::Game& game = *unit.input.home->game;
    if (unit.role == Role::Asset && (!unit.asset || !unit.asset->has_all_cameras))
      game.give_up_on(ir::Vocabulary::Cameras);
    if (!unit.asset) continue;
    for (const ir::View& view : unit.asset->views.rows()) {
      game.declare(ir::Vocabulary::Cameras, (*unit.asset)[view.name]);
      if (view.live) game.declare(ir::Vocabulary::LiveCameras, (*unit.asset)[view.name]);
    }
  }
}

void Compilation::compile(Unit& unit) {
  const Input& input = unit.input;
  std::error_code error;
  unit.file = files_.source(input.path, error);
  if (unit.file == nullptr) {
    unit.role = Role::Other;
    const bool has_vanished = error == std::errc::no_such_file_or_directory && !input.is_named;
    if (!has_vanished) unit.unreadable = cannot_read(input.path, error);
    return;
  }
  if (input.is_named) unit.role = Role::Other;
  Reporter report(*unit.file, unit.diagnostics);
  if (paths::file_name(input.path) == "cine.yml") {
    report
        .at(rules::kUnknownDocument, Span{},
            "this file has no effect, as a project file is named `cine.yaml`")
        .as(Severity::Warning)
        .adjustable();
    return;
  }
  const std::optional<syntax::Syntax> syntax = syntax::syntax_of(input.path);
  if (!syntax) return report_unknown_syntax(report);
  std::optional<syntax::Document> document = syntax::parse(*syntax, report);
  const std::optional<Kind> kind =
      document ? read::recognise(*document) : read::recognise_text(*unit.file);
  if (!kind && !input.is_named) {
    pass_over(unit, document, report);
  } else if (!kind) {
    unit.stages = stages_->made_with(*unit.file);
    if (document && unit.stages.empty())
      report_unknown_document(report, Span{document->root.span.begin, document->root.span.begin});
  } else if (kind == Kind::Stage) {
    unit.role = Role::Other;
    unit.stages = stages_->stages_in(*unit.file);
  } else {
    unit.role = Role::Asset;
    if (document) read_asset(unit, *document, *kind, report);
  }
}

const Home& Compilation::home_of(const std::string& path) const {
  return projects_.of_folder(paths::parent(path));
}

std::vector<const read::Stage*> Compilation::stages_for(const SourceFile& sheet, const Home& home) {
  if (!chosen_stages_.empty()) return chosen_stages_;
  std::vector<const read::Stage*> stages = stages_->find(sheet);
  // A sheet that is checked although it is excluded still has the stages beside it.
  if (is_excluded(home, sheet.path)) return stages;
  std::erase_if(stages,
                [&](const read::Stage* stage) { return is_excluded(home, stage->file->path); });
  return stages;
}

void Compilation::read_asset(Unit& unit, syntax::Document& document, Kind kind, Reporter& report) {
  const Home& home = *unit.input.home;
  const std::string id = default_id(unit);
  syntax::report_repeated_keys(document.root, report);
  if (kind == Kind::Cues) {
    unit.stages = stages_for(*unit.file, home);
    for (const read::Stage* stage : unit.stages)
      log("{} plays on the stage {}", unit.input.path, stage->file->path);
    unit.asset = read::read_cue_sheet(document, id, {unit.stages, home.project.get()}, report);
  } else {
    unit.asset = reader_of(kind)(document, id, report);
  }
  unit.tracks = tracks_.attach(*unit.asset, home.project.get(), report);
  const Diagnostics beneath = faults_beneath(unit);
  unit.rests_on_faults = has_errors(beneath);
  const bool is_undermined = std::ranges::any_of(beneath, &Diagnostic::is_binding);
  unit.can_play = validate::validate(*unit.asset, *home.game, is_undermined, unit.diagnostics);
}

/// One by one, so that a rule which fails does so on the same asset every time.
void Compilation::apply_house_rules() {
  for (Unit& unit : units_) {
    const Home& home = *unit.input.home;
    if (home.house_rules && unit.can_play)
      home.house_rules->check(*unit.asset, *home.game, unit.diagnostics);
  }
  for (Unit& unit : units_) {
    // A rule that has failed could not need its allowances, nor be known by its name.
    const Home& home = *unit.input.home;
    if (unit.asset && home.house_rules && home.house_rules->has_failed())
      unit.asset->judges_allowances = false;
  }
}

std::vector<const Rule*> Compilation::house_rules() const {
  std::vector<const Rule*> rules;
  for (const Home* home : projects_.all())
    std::ranges::copy(home->game->house_rules(), std::back_inserter(rules));
  return rules;
}

void Compilation::check_whole_games() {
  std::map<const Home*, std::vector<std::pair<const ir::Asset*, Diagnostics*>>> by_home;
  for (Unit& unit : units_) {
    Home& home = *unit.input.home;
    if (unit.role != Role::Asset) continue;
    // A dialogue that could not be read whole may be the one that sets a flag.
    const bool is_dialogue = !unit.asset || unit.asset->kind == wire::AssetKind::Dialogue;
    if (!unit.asset ||
        (is_dialogue && std::ranges::any_of(unit.asset->nodes.rows(), &ir::Node::faulty))) {
      home.is_whole = false;
    }
    if (unit.asset) by_home[&home].emplace_back(&*unit.asset, &unit.diagnostics);
  }
  for (Home* home : projects_.all()) {
    if (by_home.contains(home)) log_vocabularies(*home);
    std::ranges::copy(home->game->searched_folders(), std::back_inserter(folders_));
    if (home->project && has_errors(home->project->diagnostics)) home->is_whole = false;
    if (home->is_whole) {
      validate::check_flags_are_set(by_home[home], *home->game);
      validate::check_patterns_fit(by_home[home], paths_, *home->game, home->diagnostics);
    }
    if (home->project)
      validate::apply_settings(*home->project->file, nullptr, *home->game, true, home->diagnostics);
  }
}

void Compilation::report_shared_ids(bool across_projects) {
  std::map<const Home*, std::unordered_map<std::string_view, const ir::Asset*>> owners;
  for (Unit& unit : units_) {
    // One that has been refused on this ground already is not refused again.
    if (!unit.asset || (across_projects ? !unit.can_play : !unit.input.home->project)) continue;
    const Home* scope = across_projects ? nullptr : unit.input.home;
    const auto [owner, is_new] = owners[scope].try_emplace(unit.asset->id, &*unit.asset);
    if (is_new) continue;
    unit.can_play = false;
    Reporter(*unit.file, unit.diagnostics)
        .at(rules::kDuplicateId, unit.asset->head, "{} and {} both have the id {}",
            quoted(owner->second->file->path), quoted(unit.file->path), quoted(unit.asset->id))
        .note(*owner->second->file, owner->second->head, "this is the other")
        .help("give one of them another `id`");
  }
}

void Compilation::require_unique_ids() {
  report_shared_ids(true);
}

Diagnostics Compilation::diagnostics() const {
  Diagnostics all;
  for (const Home* home : projects_.all()) {
    append(all, home->diagnostics);
    append(all, home->script_faults);
  }
  std::set<const read::Stage*> stages;
  for (const Unit& unit : units_) {
    append(all, unit.diagnostics);
    for (const read::TrackFile* track : unit.tracks) {
      const Diagnostics own = settled(*track, *unit.input.home);
      if (has_errors(own)) append(all, own);
    }
    for (const read::Stage* stage : unit.stages) {
      if (stages.insert(stage).second) append(all, settled(*stage, *unit.input.home));
    }
  }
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

std::size_t Compilation::count(Role role) const {
  return static_cast<std::size_t>(std::ranges::count(units_, role, &Unit::role));
}

}  // namespace cine::cli
