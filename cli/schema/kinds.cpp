#include "cli/schema/kinds.hpp"

#include "compiler/read/camera/fields.hpp"
#include "compiler/read/cues/fields.hpp"
#include "compiler/read/dialogue/fields.hpp"
#include "compiler/read/scene/fields.hpp"
#include "validate/registry.hpp"

namespace cine::cli {

std::span<const DocumentKind> document_kinds() {
  static const auto kinds = std::to_array<DocumentKind>({
      {"scene", "Scenes", &read::scene::kScene, read::Kind::Scene, true},
      {"cues", "Cue sheets", &read::cues::kCueSheet, read::Kind::Cues, false},
      {"dialogue", "Dialogues", &read::dialogue::kDialogue, read::Kind::Dialogue, true},
      {"rig", "Rigs", &read::camera::kRig, read::Kind::Rig, true},
      {"track", "Tracks", &read::camera::kTrack, read::Kind::Track, true},
      {"project", "The project file", &validate::project_fields().table(), {}, true},
  });
  return kinds;
}

const DocumentKind* document_kind(std::optional<read::Kind> kind) {
  const auto found = std::ranges::find(document_kinds(), kind, &DocumentKind::kind);
  return found != document_kinds().end() ? &*found : nullptr;
}

}  // namespace cine::cli
