#pragma once

#include "cine/cine.h"
#include "compiler/ir/asset.hpp"

namespace cine::cli::preview {

/// All that the page shows of one asset, as JSON in the shape of `AssetData` in page/data.d.ts. One
/// that cannot play has only what was read. `rig` may be null, and the asset may gain entries.
std::string asset_json(ir::Asset& asset, bool can_play, const cine_asset* rig);

}  // namespace cine::cli::preview
