#pragma once

#include "validate/driver/unit.hpp"

namespace cine::driver {

/// Does for a Yarn asset what `parse_unit` and `read_unit` do for any other. `saliency` overrides
/// the project's.
void read_yarn_unit(Unit& unit, Files& files, std::optional<ir::Saliency> saliency);

}  // namespace cine::driver
