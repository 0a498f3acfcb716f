#pragma once

#include "cli/preview/media.hpp"

namespace cine::cli::preview {

/// What the page needs of a unit's asset besides its baked bytes, in the shape of `AssetData` in
/// page/data.d.ts. One that cannot play has only what was read.
PiecePtr make_asset_piece(const driver::Unit& unit, const AssetMedia& media);

}  // namespace cine::cli::preview
