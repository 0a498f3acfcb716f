#include "validate/driver/document_kinds.hpp"

#include "compiler/read/camera/fields.hpp"
#include "compiler/read/cues/fields.hpp"
#include "compiler/read/cues/reader.hpp"
#include "compiler/read/cues/stage_fields.hpp"
#include "compiler/read/dialogue/fields.hpp"
#include "compiler/read/scene/fields.hpp"
#include "compiler/schema/json_schema.hpp"
#include "validate/rules/registry.hpp"

namespace cine::driver {
namespace {

schema::SchemaOptions options_for_any_project(const DocumentKind& kind) {
  return {.null_is_absent = kind.null_is_absent,
          .cue_type = &read::cues::kCue,
          .open_table = &validate::project_fields().rules(),
          .open_table_values = &validate::plain_rule_setting()};
}

}  // namespace

std::span<const DocumentKind> document_kinds() {
  static const auto kinds = std::to_array<DocumentKind>({
      {"scene", "Scenes", &read::scene::kScene, read::Kind::Scene, true},
      {"cues", "Cue sheets", &read::cues::kCueSheet, read::Kind::Cues,
       read::cues::kDialect.null_is_absent},
      {"dialogue", "Dialogues", &read::dialogue::kDialogue, read::Kind::Dialogue, true},
      {"rig", "Rigs", &read::camera::kRig, read::Kind::Rig, true},
      {"track", "Tracks", &read::camera::kTrack, read::Kind::Track, true},
      {"stage", "Stages", &read::stage::kStage, read::Kind::Stage, false},
      {"project", "The project file", &validate::project_fields().table(), {}, true},
  });
  return kinds;
}

const DocumentKind& document_kind(std::optional<read::Kind> kind) {
  return *std::ranges::find(document_kinds(), kind, &DocumentKind::kind);
}

std::string json_schema_with_defaults(const DocumentKind& kind) {
  schema::SchemaOptions options = options_for_any_project(kind);
  options.takes_defaults = true;
  return schema::json_schema(*kind.table, options);
}

std::string json_schema(const DocumentKind& kind, const ProjectState* project, bool for_json) {
  schema::SchemaOptions options = options_for_any_project(kind);
  options.allows_unquoted = !for_json;
  if (project == nullptr) return schema::json_schema(*kind.table, options);
  options.open_table = nullptr;
  options.takes_defaults = project->config && project->config->has_cue_defaults;
  options.cue_kinds = read::with_custom_cues(project->config.get(), read::cues::kCue).variants;
  if (kind.kind) return schema::json_schema(*kind.table, options);
  return schema::json_schema(validate::project_fields(project->index->house_rules())->table(),
                             options);
}

}  // namespace cine::driver
