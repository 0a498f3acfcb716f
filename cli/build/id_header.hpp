#pragma once

#include "cli/pipeline/compilation.hpp"

namespace cine::cli {

/// A C header with a macro for the name of each asset, flag and camera. `path` gives its guard.
std::string id_header(const Compilation& compilation, std::string_view path);

}  // namespace cine::cli
