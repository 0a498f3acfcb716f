#pragma once

#include <span>
#include <string>

#include "compiler/ir/asset.hpp"

namespace cine::bake {

/// The bytes of a `.cine` file that holds these assets, which must have been found able to play,
/// and be of different ids. Their order makes no difference. Throws `std::length_error` beyond 4
/// GiB.
std::string bake(std::span<const ir::Asset* const> assets);

}  // namespace cine::bake
