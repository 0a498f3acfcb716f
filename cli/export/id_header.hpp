#pragma once

#include "validate/driver/compilation.hpp"

namespace cine::cli {

/// A C header with a macro for the name of each asset, flag and camera. `path` gives its guard.
std::string id_header(const driver::Compilation& compilation, std::string_view path);

}  // namespace cine::cli
