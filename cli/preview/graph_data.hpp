#pragma once

#include "cli/preview/json_values.hpp"

namespace cine::cli::preview {

/// Writes the entries, the nodes with their ways on, and the longest route into an open object. The
/// asset may be faulty.
void write_graph(const ir::Asset& asset, PlaceWriter& places, JsonWriter& json);

}  // namespace cine::cli::preview
