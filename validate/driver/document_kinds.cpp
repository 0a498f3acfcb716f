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

std::string json_schema(const DocumentKind& kind, const ProjectState* project, bool for_json) {
  schema::SchemaOptions options{.null_is_absent = kind.null_is_absent,
                                .allows_unquoted = !for_json,
                                .cue_type = &read::cues::kCue};
  if (project == nullptr) {
    options.open_table = &validate::project_fields().rules();
    options.open_table_values = &validate::plain_rule_setting();
    return schema::json_schema(*kind.table, options);
  }
  options.cue_kinds = read::with_custom_cues(project->config.get(), read::cues::kCue).variants;
  if (kind.kind) return schema::json_schema(*kind.table, options);
  return schema::json_schema(validate::project_fields(project->index->house_rules())->table(),
                             options);
}

}  // namespace cine::driver
