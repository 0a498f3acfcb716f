#pragma once

#include <optional>

#include "runtime/format/views.hpp"

// Samples keyframed cameras and actors, in the asset's own space. A channel gives nothing before
// its first key, and holds its last. If a subject has several channels, the one that began last
// applies.

namespace cine::play {

/// The leg of a channel on which some time falls. Many frames fall on each leg, so a player caches
/// the camera's.
struct ChannelLeg {
  [[no_unique_address]] Leg leg;  // Reusing its padding keeps a player's memory small.
  wire::ChannelId channel;
  std::uint32_t key = 0;       ///< The index of the key that the leg arrives at.
  std::uint32_t cut_tick = 0;  ///< Of the channel's first key, or its last step before this leg.
  Time until = 0;              ///< The leg applies after its start, up to and at this time.
};

/// Reuses `cached` if it covers `time`, and otherwise replaces it. Returns false if no camera
/// channel has begun.
bool sample_camera(const wire::AssetView& asset, Time time, ChannelLeg& cached, CameraPose& pose);

/// When the picture last jumped. `leg` is what `sample_camera` has just used for this time.
Time last_cut(const ChannelLeg& leg, Time time);

/// What a leg looks at, if its facing is `Aim` or `Target` and that has a place.
std::optional<Vec3> look_point(const wire::AssetView& asset, const ChannelLeg& leg, Time time);

/// Like `sample_actor`, for the position alone, and with a cache like that of `sample_camera`.
std::optional<Vec3> actor_position(const wire::AssetView& asset, wire::MemberId actor, Time time,
                                   ChannelLeg& cached);

/// Before any of its channels begins, an actor stands at its start, if it has one.
std::optional<Transform> sample_actor(const wire::AssetView& asset, wire::MemberId actor,
                                      Time time);

}  // namespace cine::play
