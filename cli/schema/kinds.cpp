#include "cli/schema/kinds.hpp"

#include "compiler/read/camera/fields.hpp"
#include "compiler/read/cues/fields.hpp"
#include "compiler/read/cues/stage_fields.hpp"
#include "compiler/read/dialogue/fields.hpp"
#include "compiler/read/scene/fields.hpp"
#include "validate/registry.hpp"

namespace cine::cli {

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

}  // namespace cine::cli
