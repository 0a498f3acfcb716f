#pragma once

#include <map>

#include "cine/director.h"
#include "runtime/player/api_conversions.hpp"
#include "tests/support/content.hpp"
#include "validate/sim/headless_cameras.hpp"

// A fake game that runs a director through the C API.

namespace cine::test::directing {

using Bytes = std::vector<std::uint8_t>;

/// The parts of a rig to add to three fixed cameras on the X axis: `home` at 0, which is the
/// player's view, `east` at 10 and `west` at -10. The director blends linearly for 1 s.
struct RigSource {
  Names cameras = {};
  std::string modifiers = {};  ///< The director's own modifiers.
  std::string rest = {};
  std::string player_view = "home";

  std::string text() const;
};

/// A rig whose player's view is `own`, which has this body.
RigSource rig_seen_from(const std::string& body, const std::string& modifiers = "",
                        const std::string& rest = "");

struct RequestOptions {
  std::int32_t priority = CINE_OWN_PRIORITY;
  double duration = 0;
  double blend = -1;
  cine_curve curve = CINE_CURVE_UNSET;
};

inline constexpr RequestOptions kCut{.blend = 0};

/// Formats a point to the millimetre, as "x y z".
std::string format_point(const Vec3& point);

cine_request request_for(const char* view, const RequestOptions& options = {});

class DirectorFixture {
 public:
  explicit DirectorFixture(const RigSource& rig, std::uint32_t room = 8)
      : DirectorFixture(rig.text(), room) {}
  explicit DirectorFixture(const std::string& rig, std::uint32_t room = 8)
      : DirectorFixture(open_text("a.rig.yaml", rig), room) {}
  explicit DirectorFixture(BakedPack pack, std::uint32_t room = 8);
  DirectorFixture(const DirectorFixture&) = delete;
  DirectorFixture& operator=(const DirectorFixture&) = delete;
  ~DirectorFixture() = default;

  cine_director* get() const { return director_; }
  const cine_asset* rig() const { return pack_.assets().front(); }

  /// Ends the test if it is refused.
  std::uint32_t request(const char* view, const RequestOptions& options = {}) const;
  void advance(double seconds, int frames = 1) const;
  void move(const std::string& who, const Vec3& feet, double yaw = 0);
  void add_wall(const Vec3& centre, const Vec3& half_extents);

  bool has_output() const;
  cine_output output() const;
  Vec3 position() const { return from_public(output().camera.position); }
  Quat rotation() const { return from_public(output().camera).rotation; }
  Vec3 forward() const { return rotation() * Vec3{0, 0, -1}; }
  double x() const { return position().x; }
  double fov() const { return output().camera.fov; }
  std::string where() const { return format_point(position()); }
  std::string facing() const { return format_point(forward()); }

  cine_director_stats stats() const;
  std::string view() const;  ///< Empty for none.
  Names requests() const;    ///< The view of each.
  Names events() const;      ///< Each as its name and its time.
  cine_modifier_info modifier(std::uint32_t index) const;

  Bytes save() const;
  cine_status restore(const Bytes& snapshot, const cine_asset* source = nullptr,
                      cine_restored* outcome = nullptr) const;

  std::map<std::string, Transform> cast{{"ada", {}}};
  std::function<bool(const Vec3& spot)> can_walk_to = [](const Vec3& /*spot*/) { return true; };
  std::uint64_t last_entity = 0;

 private:
  cine_world world();

  BakedPack pack_;
  std::vector<wire::Shape> walls_;
  Bytes memory_;
  cine_director* director_ = nullptr;
};

/// A track of 10 m along +X at a height of 2 m, with points that are unevenly spaced.
std::string straight_track(const std::string& timing = "secs: 2");

bool is_finite(const cine_output& output);

}  // namespace cine::test::directing
