#pragma once

#include <functional>

#include "cine/cine.hpp"
#include "cine/director.h"
#include "runtime/format/views.hpp"
#include "validate/sim/headless_world.hpp"

namespace cine::sim {

/// The fraction of its path that a sphere travels before it touches a box. The box is grown by the
/// radius, so at its edges the sphere stops a little early.
double cast_at_box(const wire::Shape& box, const Vec3& from, const Vec3& to, double radius);

/// A director in the headless world, with the rig's obstacles and a set for scenery.
class HeadlessCameras {
 public:
  /// Gives where a subject is. One that is nowhere stands at the origin.
  using Locator = std::function<std::optional<Transform>(std::string_view name, Time time)>;

  HeadlessCameras(const cine_asset* rig, Locator locate_member,
                  const geometry::Scenery* set = nullptr);
  HeadlessCameras(const HeadlessCameras&) = delete;
  HeadlessCameras& operator=(const HeadlessCameras&) = delete;
  ~HeadlessCameras() = default;

  cine_director* director() { return director_; }
  const cine_director* director() const { return director_; }

  /// Where the rig says that someone stands, if it does.
  static std::optional<Transform> stand_in(const cine_asset* rig, std::string_view name);

 private:
  double cast(const Vec3& from, const Vec3& to, double radius) const;
  Transform locate(const char* name, Time time) const;

  Locator locate_member_;
  const geometry::Scenery* set_;
  std::vector<wire::Shape> obstacles_;
  std::vector<unsigned char> memory_;
  cine_director* director_ = nullptr;
};

}  // namespace cine::sim
