#pragma once

#include <functional>

#include "cine/cine.hpp"
#include "cine/director.h"
#include "cli/play/headless_world.hpp"
#include "runtime/format/views.hpp"

namespace cine::cli {

/// The share of the way that a sphere gets before it touches a box. The box is grown by the radius,
/// so at its edges the sphere stops a little early.
double cast_at_box(const wire::Shape& box, const Vec3& from, const Vec3& to, double radius);

/// A director in the headless world, with the rig's obstacles for scenery. A subject is the playing
/// asset's member of that name, or else the rig's stand-in.
class HeadlessCameras {
 public:
  /// Gives where a member of the playing asset is, if it has one of that name.
  using Locator = std::function<std::optional<Transform>(std::string_view name, Time time)>;

  HeadlessCameras(const cine_asset* rig, Locator locate_member);
  HeadlessCameras(const HeadlessCameras&) = delete;
  HeadlessCameras& operator=(const HeadlessCameras&) = delete;
  ~HeadlessCameras() = default;

  cine_director* director() { return director_; }
  const cine_director* director() const { return director_; }

  /// Brings the director to the player's time, and lets it know who has the camera.
  void keep_up_with(const Player& player);

  /// Where the rig says that someone stands, if it does.
  static std::optional<Transform> stand_in(const cine_asset* rig, const char* name);

 private:
  double cast(const Vec3& from, const Vec3& to, double radius) const;
  Transform locate(const char* name, Time time) const;

  const cine_asset* rig_;
  Locator locate_member_;
  std::vector<wire::Shape> obstacles_;
  std::vector<unsigned char> memory_;
  cine_director* director_ = nullptr;
  Time time_ = 0;
};

}  // namespace cine::cli
