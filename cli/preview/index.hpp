#pragma once

#include "cli/preview/page_assets.hpp"

namespace cine::cli::preview {

/// The list of assets with their bounds and the faults, as JSON in the shape of `Index` in
/// page/data.d.ts. `failures` are the errors that have no place in a source.
std::string index_json(std::span<const Listing> listings, const Diagnostics& diagnostics,
                       std::span<const std::string> failures,
                       std::span<const validate::Language* const> languages = {});

}  // namespace cine::cli::preview
