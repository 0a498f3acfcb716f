#pragma once

#include <optional>

#include "runtime/format/views.hpp"

// Keyframed cameras and actors at any time, in the piece's own space. A channel gives nothing
// before its first key and holds its last; of several for one subject, the last to begin counts.

namespace cine::play {

/// The leg of a channel that some time falls on. Frames go by for a long while on each, so a player
/// keeps its camera's.
struct ChannelLeg {
  [[no_unique_address]] Leg leg;  // The rest may begin in its padding.
  wire::ChannelId channel;
  std::uint32_t key = 0;         ///< That it arrives at.
  std::uint32_t until_tick = 0;  ///< It serves between its beginning and this, both left out.
};

/// `cached` is reused if it serves, and else replaced.
bool sample_camera(const wire::AssetView& asset, Time time, ChannelLeg& cached, CameraPose& pose);

/// Before any of its channels begins, an actor stands at its start, if it has one.
std::optional<Transform> sample_actor(const wire::AssetView& asset, wire::MemberId actor,
                                      Time time);

}  // namespace cine::play
