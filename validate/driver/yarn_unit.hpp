#pragma once

#include "compiler/read/yarn/environment.hpp"
#include "validate/driver/unit.hpp"

namespace cine::driver {

/// What the `.ysls.json` files of a Yarn asset define. Their faults and those of its `.yarnproject`
/// go to `diagnostics`.
read::yarn::Definitions read_yarn_definitions(const Input& asset, Files& files,
                                              Diagnostics& diagnostics);

/// Does for a Yarn asset what `parse_unit` and `read_unit` do for any other. `saliency` overrides
/// the project's.
void read_yarn_unit(Unit& unit, Files& files, std::optional<ir::Saliency> saliency);

}  // namespace cine::driver
