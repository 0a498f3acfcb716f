#pragma once

#include "runtime/format/blend.hpp"

// What the camera director works from. A rig's members are the subjects that its cameras follow.

namespace cine::wire {

using TrackId = Id<Section::Tracks>;
using ViewId = Id<Section::Views>;
using ModifierId = Id<Section::Modifiers>;
using VolumeId = Id<Section::Volumes>;
using InterestId = Id<Section::Interests>;

/// The priority of the player's view. A request below it never shows.
inline constexpr std::int32_t kPlayerPriority = 10;

struct Point {
  static constexpr Section kSection = Section::Points;

  Vec3 position{0};
  double distance = 0;  ///< The distance along the spline from the track's start.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("position", position);
    visit("distance", distance, Limit::Finite);
  }
};

/// A spline that a camera rides by distance.
struct Track {
  static constexpr Section kSection = Section::Tracks;

  Name name;                      ///< The path by which it was named, or a track asset's id.
  Range<Section::Points> points;  ///< At least two.
  Time secs = 0;
  Easing ease = Easing::Linear;
  bool looks = false;  ///< Whether the camera looks at `look_at`, or else along the track.
  Vec3 look_at{0};

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("name", name);
    visit("points", points);
    visit("secs", secs);
    visit("ease", ease);
    visit("looks", looks);
    visit("look_at", look_at);
  }
};

/// Zero leaves a value unspecified; for the orthographic size, that means perspective.
struct Lens {
  double fov = 0;
  double near_plane = 0;
  double far_plane = 0;
  double ortho_size = 0;
  double focus = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("fov", fov, Limit::NotNegative);
    visit("near_plane", near_plane, Limit::NotNegative);
    visit("far_plane", far_plane, Limit::NotNegative);
    visit("ortho_size", ortho_size, Limit::NotNegative);
    visit("focus", focus, Limit::NotNegative);
  }
};

enum class Body : std::uint8_t { Fixed, FirstPerson, ThirdPerson, Dolly };

constexpr auto words(Body /*type*/) {
  return spellings("fixed", "first_person", "third_person", "dolly");
}

/// Whether a body is first or third person. If a rig names no player's view, the first view with
/// such a body is used.
constexpr bool is_in_person(Body body) {
  return body == Body::FirstPerson || body == Body::ThirdPerson;
}

/// A virtual camera. Each body uses the fields that make sense for it. Angles are in degrees.
struct View {
  static constexpr Section kSection = Section::Views;

  Name name;
  std::int32_t priority = 50;
  bool live = false;  ///< Whether it is requested from the start.
  Lens lens;
  Blend blend_in;
  Range<Section::Modifiers> modifiers;
  Body body = Body::Fixed;
  MemberId parent;  ///< The member that a fixed body is attached to.
  MemberId target;
  Vec3 offset{0};  ///< From the target's feet to the point that counts.
  Vec3 position{0};
  Quat rotation = kNoTurn;
  double frame_size = 0;  ///< Zooms so that this many metres at the target fill the picture.
  /// The initial look direction. Positive yaw is left, and positive pitch is up.
  double yaw = 0;
  double pitch = 0;
  double lowest_pitch = 0;
  double highest_pitch = 0;
  double distance = 0;
  double least_distance = 0;
  double spring_arm = 0;  ///< The radius of its sphere cast; 0 for none.
  double follow_lag = 0;
  double look_lag = 0;
  Name track;
  Time track_secs = kNoTime;  ///< Overrides the track's own duration.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("name", name);
    visit("priority", priority);
    visit("live", live);
    visit("lens", lens);
    visit("blend_in", blend_in);
    visit("modifiers", modifiers);
    visit("body", body);
    visit("parent", parent, Limit::Optional);
    visit("target", target, Limit::Optional);
    visit("offset", offset);
    visit("position", position);
    visit("rotation", rotation);
    visit("frame_size", frame_size, Limit::NotNegative);
    visit("yaw", yaw);
    visit("pitch", pitch);
    visit("lowest_pitch", lowest_pitch);
    visit("highest_pitch", highest_pitch);
    visit("distance", distance, Limit::NotNegative);
    visit("least_distance", least_distance, Limit::NotNegative);
    visit("spring_arm", spring_arm, Limit::NotNegative);
    visit("follow_lag", follow_lag, Limit::NotNegative);
    visit("look_lag", look_lag, Limit::NotNegative);
    visit("track", track, Limit::Optional);
    visit("track_secs", track_secs, Limit::Optional);
  }
};

enum class Effect : std::uint8_t { LookAt, Focus, Shake, Recoil, Landing, Lean, Zoom, Damping };

constexpr auto words(Effect /*type*/) {
  return spellings("look_at", "focus", "shake", "recoil", "landing", "lean", "zoom", "damping");
}

struct Modifier {
  static constexpr Section kSection = Section::Modifiers;

  Name name;
  Effect effect = Effect::Shake;
  bool enabled = true;
  double weight = 1;
  std::uint8_t bodies = 0;          ///< A bit for each kind of body that it acts on.
  std::array<double, 6> numbers{};  ///< Its settings, in the order of the manual's table.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("name", name, Limit::Optional);
    visit("effect", effect);
    visit("enabled", enabled);
    visit("weight", weight, Limit::Unit);
    visit("bodies", bodies);
    for (double& number : numbers) visit("number", number);
  }
};

/// A box or a sphere, placed in the world.
struct Shape {
  bool is_sphere = false;
  Vec3 position{0};
  Quat rotation = kNoTurn;
  Vec3 half_extents{1};  ///< With its scale applied, so a sphere may be an ellipsoid.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("is_sphere", is_sphere);
    visit("position", position);
    visit("rotation", rotation);
    visit("half_extents", half_extents, Limit::Positive);
  }
};

struct Volume {
  static constexpr Section kSection = Section::Volumes;

  Name name;  ///< Defaults to the name of its view.
  ViewId view;
  MemberId parent;
  Shape shape;
  std::int32_t priority = 20;
  Blend blend_in;
  Time blend_out = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("name", name);
    visit("view", view);
    visit("parent", parent, Limit::Optional);
    visit("shape", shape);
    visit("priority", priority);
    visit("blend_in", blend_in);
    visit("blend_out", blend_out);
  }
};

/// Something that a look-at modifier can turn to.
struct Interest {
  static constexpr Section kSection = Section::Interests;

  Name name;
  Name label;
  Vec3 position{0};
  double radius = 15;
  Vec3 facing{0, 0, 1};
  double cone = 360;  ///< It is seen from within this angle around `facing`.
  bool needs_sight = true;
  std::int32_t priority = 0;
  double fov = 0;  ///< If this or `hold` is 0, the modifier's setting applies.
  Time hold = 0;
  bool triggers_itself = false;
  MemberId parent;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("name", name);
    visit("label", label);
    visit("position", position);
    visit("radius", radius, Limit::NotNegative);
    visit("facing", facing);
    visit("cone", cone, Limit::NotNegative);
    visit("needs_sight", needs_sight);
    visit("priority", priority);
    visit("fov", fov, Limit::NotNegative);
    visit("hold", hold);
    visit("triggers_itself", triggers_itself);
    visit("parent", parent, Limit::Optional);
  }
};

/// Scenery for playing without a game. The director itself only asks its host.
struct Obstacle {
  static constexpr Section kSection = Section::Obstacles;

  Shape shape;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("shape", shape);
  }
};

/// How conversations are shot and staged.
struct Coverage {
  std::int32_t priority = 50;
  double fov = 40;
  double head = 1.6;
  double distance = 2;
  double angle = 30;  ///< The camera's angle from the line between the two speakers.
  double nearest = 1;
  double farthest = 3;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("priority", priority);
    visit("fov", fov, Limit::Lens);
    visit("head", head, Limit::NotNegative);
    visit("distance", distance, Limit::Positive);
    visit("angle", angle);
    visit("nearest", nearest, Limit::NotNegative);
    visit("farthest", farthest, Limit::NotNegative);
  }
};

/// The one row of a rig's own settings.
struct Rig {
  static constexpr Section kSection = Section::Rig;

  ViewId player_view;
  Blend blend;
  double fov = 70;
  bool writes_focus = true;
  Range<Section::Modifiers> modifiers;
  Coverage coverage;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("player_view", player_view, Limit::Optional);
    visit("blend", blend);
    visit("fov", fov, Limit::Lens);
    visit("writes_focus", writes_focus);
    visit("modifiers", modifiers);
    visit("coverage", coverage);
  }
};

}  // namespace cine::wire
