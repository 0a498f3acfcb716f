#pragma once

#include <vector>

#include "cine/story.h"
#include "compiler/base/json_writer.hpp"
#include "runtime/format/views.hpp"

namespace cine::cli {

/// The members of an object that give an asset's bounds, as `cine bounds` prints them.
void write_bounds(const wire::AssetView& asset, JsonWriter& json);

/// The bounds from each entry; none for an asset with only one, as those are the asset's own.
std::vector<cine_entry_info> entry_bounds(const wire::AssetView& asset);

/// A wait on the route, as `cue 3 (wait at 1)`, and the name of what it waits on.
struct WaitDescription {
  std::string cue;
  std::string on;
};
WaitDescription describe_wait(const wire::AssetView& asset, wire::CueId wait);

}  // namespace cine::cli
