#include "validate/footage/footage.hpp"

#include "validate/footage/filming.hpp"
#include "validate/sim/headless_cameras.hpp"

namespace cine::footage {

Surroundings::Surroundings(const ir::Asset& asset, const Rig* rig) : set_(asset.set.get()) {
  if (rig == nullptr) return;
  obstacles_ = rig->obstacles;
  if (asset.kind == wire::AssetKind::Dialogue) set_ = rig->set.get();
}

std::optional<geometry::Scenery::Hit> Surroundings::cast(const Vec3& from, const Vec3& to) const {
  std::optional<geometry::Scenery::Hit> hit = set_ != nullptr ? set_->cast(from, to) : std::nullopt;
  for (const wire::Shape& box : obstacles_) {
    const double share = sim::cast_at_box(box, from, to, 0);
    if (share < (hit ? hit->share : 1)) hit = {share, ""};
  }
  return hit;
}

Footage film(const ir::Asset& asset, const Rig* rig) {
  const bool has_scenery = !Surroundings(asset, rig).is_empty();
  if (asset.kind == wire::AssetKind::Scene) return film_scene(asset, has_scenery);
  if (asset.kind == wire::AssetKind::Cues) return film_cue_sheet(asset, has_scenery);
  if (asset.kind == wire::AssetKind::Dialogue && rig != nullptr) return film_dialogue(asset, *rig);
  return {};
}

/// Keys on neighbouring ticks are no cut if they are as close as those of a recorded move.
bool is_cut(const Key& from, const Key& to) {
  constexpr double kMetres = 5;
  constexpr double kDegrees = 30;
  if (to.easing == Easing::Step) return true;
  return to.tick - from.tick == 1 &&
         (distance_between(from.position, to.position) > kMetres ||
          std::abs(wrap_degrees(to.heading.yaw - from.heading.yaw)) > kDegrees);
}

}  // namespace cine::footage
