#pragma once

#include "cli/preview/page_assets.hpp"

namespace cine::cli::preview {

/// The asset data that listings refer to, by key.
using AssetDataByKey = std::map<std::string, std::shared_ptr<const AssetData>>;
AssetDataByKey asset_data_of(std::span<const Listing> listings);

/// The whole page. Unless `sidecar` is empty, it is the name of a script beside the page, which the
/// page then keeps loading; otherwise the page may make no request at all.
std::string page_html(std::string_view index, const AssetDataByKey& assets,
                      std::string_view sidecar);

/// A script that hands an open page this index, and the asset data that it is likely to lack.
std::string sidecar_script(std::string_view index, const AssetDataByKey& assets);

}  // namespace cine::cli::preview
