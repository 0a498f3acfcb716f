#pragma once

#include "compiler/base/json_writer.hpp"
#include "runtime/format/views.hpp"

namespace cine::cli {

/// An asset as an object, with its rows nested where they are used and names for its ids.
void dump_asset(const wire::AssetView& asset, JsonWriter& json);

}  // namespace cine::cli
