#include "validate/driver/read.hpp"

#include <utility>

#include "compiler/base/log.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/read/camera/readers.hpp"
#include "compiler/read/cues/reader.hpp"
#include "compiler/read/dialogue/reader.hpp"
#include "compiler/read/foreign.hpp"
#include "compiler/read/scene/reader.hpp"
#include "compiler/syntax/parse.hpp"
#include "validate/driver/document_kinds.hpp"

namespace cine::driver {
namespace {

using read::Kind;

void report_unknown_document(Reporter& report, Span span) {
  report
      .at(rules::kUnknownDocument, span,
          "this file is not a scene, a cue sheet, a dialogue, a rig or a track")
      .help(
          "a scene has `id`, `duration` and `tracks`; a cue sheet `end`, `cast` and `cues`; a "
          "dialogue `speakers`, `start` and `nodes`; a rig `director` and `cameras`; a track "
          "`points` and `secs`");
}

read::DialogueDependencies dialogue_dependencies(const ProjectState& project) {
  if (!project.config) return {};
  return {project.config.get(), project.story_environment()};
}

/// Where a project lists its sources, a file among them that is empty or does not parse may be
/// content that was cut short, so it gets a warning.
void skip_file(Unit& unit, const std::optional<syntax::Document>& document, Reporter& report) {
  log("skipped {}", unit.input.path);
  unit.diagnostics.clear();
  const read::ProjectConfig* config = unit.input.project->config.get();
  if (config == nullptr || config->sources.empty() || (document && !document->root.is_null()))
    return;
  report
      .at(rules::kUnknownDocument, Span{}, "this file is skipped, as it {}",
          trim(unit.file->text).empty() || document ? "is empty" : "does not parse")
      .as(Severity::Warning)
      .adjustable()
      .help("if it is content, it is damaged; if not, list it under `exclude` in cine.yaml");
}

/// Replaces a file's faults with one error, which has the first of them as its notes.
void report_foreign(Unit& unit, const syntax::Document& document, std::string_view noun) {
  constexpr std::size_t kMostNotes = 5;
  Diagnostics faults = std::exchange(unit.diagnostics, {});
  sort_and_merge(faults);
  unit.role = Unit::Role::Other;
  unit.asset.reset();
  unit.stages.clear();
  const ProjectState& project = *unit.input.project;
  const std::string path = project.config ? project.index->project_path(unit.input.path)
                                          : std::string(paths::file_name(unit.input.path));
  Reporter report(*unit.file, unit.diagnostics);
  Reporter::Builder fault =
      report.at(rules::kUnknownDocument, Span{document.root.span.begin, document.root.span.begin},
                "this file may be another tool's: it has fields of {}, but as one it has {}", noun,
                counted(faults.size(), "fault"));
  fault.help("to leave it out, list `{}` under `exclude` in {}cine.yaml", path,
             project.config ? "" : "a new ");
  for (const Diagnostic& each : std::span(faults).first(std::min(faults.size(), kMostNotes)))
    fault.note(each.span, each.help.empty() ? each.message : each.message + "; " + each.help);
}

ir::Asset read_asset(Unit& unit, const syntax::Document& document, Kind kind, Stages& stages,
                     const read::Set* set, Reporter& report) {
  const std::string id = default_id(unit.input);
  if (kind == Kind::Scene) return read::read_scene(document, id, report);
  if (kind == Kind::Dialogue)
    return read::read_dialogue(document, id, dialogue_dependencies(*unit.input.project), report);
  const ProjectState& project = *unit.input.project;
  if (kind == Kind::Rig)
    return read::read_rig(document, id, report, project.config && project.config->has_cue_defaults);
  if (kind == Kind::Track) return read::read_camera_track(document, id, report);
  unit.stages = stages.of_sheet(*unit.file, project);
  for (const read::Stage* stage : unit.stages)
    log("{} plays on the stage {}", unit.input.path, stage->file->path);
  return read::read_cue_sheet(document, id, {unit.stages, project.config.get(), set}, report);
}

}  // namespace

std::string default_id(const Input& input) {
  if (!input.is_folder()) return default_id(input.path, *input.project);
  const bool is_top =
      input.project->config && input.project->index->project_path(input.path) == ".";
  return is_top ? "yarn" : default_id(paths::absolute(input.path) + ".yarn", *input.project);
}

std::string default_id(const std::string& file, const ProjectState& project) {
  const std::string path = project.index->project_path(file);
  const bool is_inside = project.config && !path.starts_with("../");
  return std::string(paths::without_extension(is_inside ? path : paths::file_name(path)));
}

void read_unit(Unit& unit, const read::ParsedFile& parsed, Stages& stages, SetLibrary& sets) {
  const std::optional<syntax::Document>& document = parsed.document;
  Reporter report(*unit.file, unit.diagnostics);
  if (!parsed.kind && !unit.input.is_named) {
    skip_file(unit, document, report);
  } else if (!parsed.kind) {
    unit.stages = stages.finder().stages_using(*unit.file);
    if (document && unit.stages.empty())
      report_unknown_document(report, Span{document->root.span.begin, document->root.span.begin});
  } else if (parsed.kind == Kind::Stage) {
    unit.role = Unit::Role::Other;
    unit.stages = stages.finder().stages_in(*unit.file);
  } else {
    unit.role = Unit::Role::Asset;
    if (!document) return;
    syntax::report_repeated_keys(document->root, report);
    const schema::Table& table = *document_kind(parsed.kind).table;
    const read::Set* set =
        field_named(table, "set") == nullptr
            ? nullptr
            : sets.of(schema::unwrapped(document->root, table).find("set"), *unit.file,
                      unit.input.project->config.get(), unit.diagnostics);
    unit.asset = read_asset(unit, *document, *parsed.kind, stages, set, report);
    if (set != nullptr) unit.asset->set = set->scenery;
    if (!any_blocks_bake(unit.diagnostics)) {
      if (unit.input.project->house_rules) unit.metadata = read::metadata_of(*document, table);
    } else if (read::may_be_foreign(*document, *parsed.kind, table)) {
      report_foreign(unit, *document, table.noun);
    }
  }
}

}  // namespace cine::driver
