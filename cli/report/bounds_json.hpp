#pragma once

#include <vector>

#include "cine/story.h"
#include "cli/report/bounds_table.hpp"
#include "compiler/base/json_writer.hpp"
#include "runtime/format/views.hpp"

namespace cine::cli {

/// The whole output of `cine bounds --format json`.
void write_bounds_json(std::span<const BoundsRow> rows, Output& out);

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

/// The nodes of a loop that can be repeated, each once and by the name that its author knows.
std::vector<std::string_view> loop_of(const wire::AssetView& asset);

/// The longest route, without the steps through generated nodes in which nothing happens.
std::vector<wire::RouteStep> route_of(const wire::AssetView& asset);

}  // namespace cine::cli
