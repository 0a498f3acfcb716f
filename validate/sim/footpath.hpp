#pragma once

#include "compiler/geometry/scenery.hpp"

namespace cine::sim {

/// The height of what is underfoot along a straight walk. It climbs steps and ramps, and passes
/// under whatever is higher than a step.
class Footpath {
 public:
  /// A path that is level everywhere.
  Footpath() = default;

  /// `set` may be null. Only the x and z of `way` count.
  Footpath(const geometry::Scenery* set, const Vec3& from, const Vec3& way);

  /// Where a walker at `from`, on the path, comes to after `way`. It keeps its height above the
  /// path.
  Vec3 moved(const Vec3& from, const Vec3& way) const;

 private:
  double height_at(const Vec3& point) const;

  Vec3 start_{0};
  double spacing_ = 0;
  std::vector<double> heights_;
};

}  // namespace cine::sim
