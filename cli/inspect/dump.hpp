#pragma once

#include "cli/support/json.hpp"
#include "runtime/format/views.hpp"

namespace cine::cli {

/// An asset as an object, with its rows nested where they are used and names for its ids.
void dump_asset(const wire::AssetView& asset, Json& json);

}  // namespace cine::cli
