#include "validate/driver/link.hpp"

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

}  // namespace cine::driver
