#pragma once

#include <optional>

#include "runtime/format/views.hpp"

// Keyframed cameras and actors at any time, in the piece's own space. A channel gives nothing
// before its first key and holds its last; of several for one subject, the last to begin counts.

namespace cine::play {

std::optional<CameraPose> sample_camera(const wire::AssetView& asset, Time time);

/// Before any of its channels begins, an actor stands at its start, if it has one.
std::optional<Transform> sample_actor(const wire::AssetView& asset, wire::MemberId actor,
                                      Time time);

}  // namespace cine::play
