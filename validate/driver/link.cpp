#include "validate/driver/link.hpp"

#include <utility>

#include "validate/driver/voice.hpp"
#include "validate/footage/footage.hpp"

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

void declare_rig(const Unit& rig, read::TrackLibrary& tracks) {
  validate::ProjectIndex& index = *rig.input.project->index;
  if (!rig.asset) return index.add_rig(nullptr);
  // The unit itself is linked later, and its faults are reported then.
  ir::Asset linked = *rig.asset;
  Diagnostics faults = rig.diagnostics;
  Reporter report(*rig.file, faults);
  tracks.attach(linked, rig.input.project->config.get(), report);
  if (has_errors(faults)) return index.add_rig(nullptr);
  auto filmed = std::make_shared<footage::Rig>(
      footage::Rig{BakedPack::bake(std::array{&std::as_const(linked)}), linked.set});
  for (const wire::Obstacle& obstacle : linked.obstacles.rows())
    filmed->obstacles.push_back(obstacle.shape);
  for (const ir::Member& member : linked.members.rows()) {
    if (member.placed) filmed->stand_ins.emplace(linked[member.id], member.body);
  }
  index.add_rig(std::move(filmed));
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
