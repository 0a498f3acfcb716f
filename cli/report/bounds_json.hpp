#pragma once

#include "compiler/base/json_writer.hpp"
#include "runtime/format/views.hpp"

namespace cine::cli {

/// The members of an object that give an asset's bounds, as `cine bounds` prints them.
void write_bounds(const wire::AssetView& asset, JsonWriter& json);

/// A wait of the route in words: `cue 3 (wait at 1)`, and what it is on.
struct WaitWords {
  std::string cue;
  std::string on;
};
WaitWords describe_wait(const wire::AssetView& asset, wire::CueId wait);

}  // namespace cine::cli
