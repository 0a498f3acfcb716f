#pragma once

#include "cli/preview/json_values.hpp"

namespace cine::cli::preview {

/// Writes the cameras, the scenery and the stand-ins of a rig or a track that can play into an open
/// object.
void write_rig(const ir::Asset& asset, PlaceWriter& places, JsonWriter& json);

/// A track has no camera of its own, so its pack also gets the rig `(rider)`, with the one camera
/// `rider`.
std::string bake_with_rider(const ir::Asset& track);

}  // namespace cine::cli::preview
