#pragma once

#include "cli/preview/pieces.hpp"

namespace cine::cli::preview {

/// The WebAssembly module of cli/preview/engine; empty if cine was built without a compiler for it.
std::string_view engine_bytes();

/// The whole page. Unless `sidecar` is empty, it is the name of a script beside the page, which the
/// page then keeps loading; otherwise the page may make no request at all.
std::string page_html(std::string_view index, const PiecesByKey& pieces, std::string_view sidecar);

/// A script that hands an open page this index, and the pieces that are not among those `sent`.
std::string sidecar_script(std::string_view index, const PiecesByKey& pieces,
                           const PiecesByKey& sent);

}  // namespace cine::cli::preview
