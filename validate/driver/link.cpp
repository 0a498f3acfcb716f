#include "validate/driver/link.hpp"

#include "validate/driver/voice.hpp"

namespace cine::driver {

void declare_cameras(const Unit& rig) {
  validate::ProjectIndex& index = *rig.input.project->index;
  if (rig.role == Unit::Role::Asset && (!rig.asset || !rig.asset->has_all_cameras))
    index.mark_incomplete(ir::Vocabulary::Cameras);
  if (!rig.asset) return;
  for (const ir::View& view : rig.asset->views.rows()) {
    index.declare(ir::Vocabulary::Cameras, (*rig.asset)[view.name]);
    if (view.live) index.declare(ir::Vocabulary::LiveCameras, (*rig.asset)[view.name]);
  }
}

void link_unit(Unit& unit, read::TrackLibrary& tracks) {
  if (!unit.asset) return;
  Reporter report(*unit.file, unit.diagnostics);
  unit.tracks = tracks.attach(*unit.asset, unit.input.project->config.get(), report);
}

void link_languages(Unit& unit, LanguageLibrary& library, Files& files) {
  const bool has_texts = unit.asset && (unit.asset->kind == wire::AssetKind::Dialogue ||
                                        unit.asset->kind == wire::AssetKind::Cues);
  if (!has_texts) return;
  if (unit.languages == nullptr) unit.languages = &library.of_project(*unit.input.project);
  validate::Language& source = *unit.languages->source;
  unit.asset->language = source.code;
  library.load(source, *unit.asset);
  unit.asset->is_of_translated_game = !unit.languages->translations.empty();
  attach_recordings(*unit.asset, source, *unit.input.project, files, unit.diagnostics);
}

}  // namespace cine::driver
