#include "validate/sim/headless_cameras.hpp"

#include <glm/ext/quaternion_common.hpp>

#include "runtime/player/api_conversions.hpp"

namespace cine::sim {

double cast_at_box(const wire::Shape& box, const Vec3& from, const Vec3& to, double radius) {
  const Vec3 start = glm::conjugate(box.rotation) * (from - box.position);
  const Vec3 way = glm::conjugate(box.rotation) * (to - from);
  double enters = 0;
  double leaves = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const double reach = box.half_extents[axis] + radius;
    if (way[axis] == 0) {
      if (std::abs(start[axis]) > reach) return 1;
      continue;
    }
    const auto [first, second] =
        std::minmax({(-reach - start[axis]) / way[axis], (reach - start[axis]) / way[axis]});
    enters = std::max(enters, first);
    leaves = std::min(leaves, second);
  }
  return enters <= leaves ? enters : 1;
}

HeadlessCameras::HeadlessCameras(const cine_asset* rig, Locator locate_member,
                                 const geometry::Scenery* set)
    : locate_member_(std::move(locate_member)), set_(set) {
  const wire::AssetView view = play::unwrap(rig);
  for (const auto obstacle : view.all<wire::Section::Obstacles>())
    obstacles_.push_back(view[obstacle].shape);

  cine_world world{.size = sizeof world, .user = this};
  world.locate = [](void* user, const cine_who* who, cine_time time, cine_transform* stance) {
    *stance = to_public(static_cast<const HeadlessCameras*>(user)->locate(who->id, time));
    return true;
  };
  world.sweep = [](void* user, cine_vec3 from, cine_vec3 to, double radius, cine_time /*time*/) {
    return static_cast<const HeadlessCameras*>(user)->cast(from_public(from), from_public(to),
                                                           radius);
  };
  if (set != nullptr) {
    world.ground = [](void* user, double x, double z, cine_time /*time*/) {
      return geometry::ground_height(static_cast<const HeadlessCameras*>(user)->set_, {x, 0, z});
    };
  }
  // Figures walk in straight lines here, so a spot will do if nothing stands on the way to it.
  world.navigate = [](void* user, const cine_who* who, cine_vec3* spot) {
    constexpr Vec3 kWaist{0, 0.9, 0};
    const auto& self = *static_cast<const HeadlessCameras*>(user);
    auto stats = sized<cine_director_stats>();
    cine_director_describe(self.director_, &stats);
    return self.cast(self.locate(who->id, stats.time).position + kWaist,
                     from_public(*spot) + kWaist, 0) >= 1;
  };
  // A dialogue holds at most one request for each camera.
  const std::uint32_t requests =
      std::min<std::uint32_t>(view.all<wire::Section::Views>().count, UINT16_MAX);
  memory_.resize(cine_director_size(rig, requests));
  cine_director_create(memory_.data(), memory_.size(), rig, requests, &world, &director_);
}

std::optional<Transform> HeadlessCameras::stand_in(const cine_asset* rig, std::string_view name) {
  const wire::AssetView view = play::unwrap(rig);
  const wire::MemberId found = view.find<wire::Section::Members>(std::string(name).c_str());
  if (!found || !view[found].placed) return {};
  return Transform{view[found].position, figure_rotation(view[found].heading)};
}

Transform HeadlessCameras::locate(const char* name, Time time) const {
  return locate_member_(name, time).value_or(Transform{});
}

double HeadlessCameras::cast(const Vec3& from, const Vec3& to, double radius) const {
  double share = 1;
  // A sphere is taken to stop one radius before its centre would hit the set.
  if (const auto hit = set_ != nullptr ? set_->cast(from, to) : std::nullopt)
    share = std::max(hit->share - radius / distance_between(from, to), 0.0);
  for (const wire::Shape& box : obstacles_)
    share = std::min(share, cast_at_box(box, from, to, radius));
  return share;
}

}  // namespace cine::sim
