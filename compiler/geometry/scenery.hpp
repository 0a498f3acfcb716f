#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/math/vector.hpp"

namespace cine::geometry {

struct Triangle {
  glm::vec3 a;
  glm::vec3 b;
  glm::vec3 c;
  std::uint32_t part = 0;  ///< The index of the object that it belongs to.
};

/// The triangles of a set, in a bounding-volume hierarchy. Both sides of a triangle stop a ray.
class Scenery {
 public:
  struct Hit {
    double share = 0;  ///< Of the way, from 0 to 1.
    std::string_view part;
  };

  /// `parts` are the objects' names.
  Scenery(std::vector<Triangle> triangles, std::vector<std::string> parts);

  /// The first triangle on the straight way between two points.
  std::optional<Hit> cast(const Vec3& from, const Vec3& to) const;

  /// The height of the lowest surface at a point's x and z, so that a roof or a table is not walked
  /// on. Below 0, the underside of a slab does not count, and nor does a beam with nothing under
  /// it.
  std::optional<double> ground(const Vec3& point) const;

  std::span<const Triangle> triangles() const { return triangles_; }
  std::span<const std::string> parts() const { return parts_; }

 private:
  /// An inner node's children are the next node and the one at `first`.
  struct Node {
    glm::vec3 low;
    glm::vec3 high;
    std::uint32_t first = 0;
    std::uint32_t count = 0;  ///< Of a leaf's triangles; 0 for an inner node.
  };

  std::uint32_t add_node(std::span<Triangle> triangles);

  /// Calls `on_hit` with the share and the triangle of each hit up to `limit`, which it may lower.
  template <class OnHit>
  void trace(const Vec3& from, const Vec3& way, const double& limit, const OnHit& on_hit) const;

  std::vector<Triangle> triangles_;
  std::vector<std::string> parts_;
  std::vector<Node> nodes_;
};

/// The ground is flat at 0 where there is no set, or no triangle of it.
inline double ground_height(const Scenery* set, const Vec3& point) {
  return set != nullptr ? set->ground(point).value_or(0) : 0;
}

}  // namespace cine::geometry
