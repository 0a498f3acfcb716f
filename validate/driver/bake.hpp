#pragma once

#include "compiler/bake/pack.hpp"
#include "validate/driver/unit.hpp"

// The last step, which only the commands that need bytes take.

namespace cine::driver {

/// Bakes the asset of a unit that can play into a pack of its own.
inline BakedPack bake_unit(const Unit& unit) {
  return BakedPack::bake(std::array{&unit.played()});
}

}  // namespace cine::driver
