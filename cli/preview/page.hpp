#pragma once

#include "cli/preview/collection.hpp"

namespace cine::cli::preview {

/// The pieces that listings refer to, by key.
using Pieces = std::map<std::string, std::shared_ptr<const Piece>>;
Pieces pieces_of(std::span<const Listing> listings);

/// The whole page. Unless `sidecar` is empty, it is the name of a script beside the page, which the
/// page then keeps loading; otherwise the page may make no request at all.
std::string page_html(std::string_view index, const Pieces& pieces, std::string_view sidecar);

/// A script that hands an open page this index, and the pieces that it is likely to lack.
std::string sidecar_script(std::string_view index, const Pieces& pieces);

}  // namespace cine::cli::preview
