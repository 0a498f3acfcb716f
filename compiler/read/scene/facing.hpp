#pragma once

#include "compiler/ir/asset.hpp"

namespace cine::read::scene {

/// A key as it is written, before what it leaves out is filled in.
struct WrittenKey {
  ir::Keyframe frame;
  std::optional<double> yaw;
  std::optional<double> pitch;
  std::optional<double> roll;
  std::optional<Vec3> look_at;
  bool has_fov = false;
};

/// How a track's options say that its subject faces.
struct FacingRule {
  Facing facing = Facing::Keyed;
  std::optional<Vec3> look_at;  ///< A point to face throughout the track.
  bool blends_look_at = false;  ///< An `actor` track's gaze moves from one key's point to the next.
};

/// Fills in the channel's keys from sorted ones, deciding for each leg how it is faced. Every key
/// gets the heading with which it is reached, so that whatever follows starts from there and
/// nothing snaps on arrival.
void resolve_facing(std::span<const WrittenKey> written, const FacingRule& rule, Heading start,
                    ir::Channel& channel);

}  // namespace cine::read::scene
