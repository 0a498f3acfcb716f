#pragma once

#include <span>
#include <string>
#include <vector>

#include "compiler/ir/asset.hpp"

namespace cine::bake {

/// The bytes of a `.cine` file that holds these assets, which must have been found able to play,
/// and be of different ids. Each goes with its callees and its `translations`. Their order makes no
/// difference. Throws `std::length_error` beyond 4 GiB.
std::string bake(std::span<const ir::Asset* const> assets);

/// Returns the bytes of `bake` in pieces, so that a large pack can be written without a second copy
/// of it.
std::vector<std::string> bake_in_pieces(std::span<const ir::Asset* const> assets);

}  // namespace cine::bake
