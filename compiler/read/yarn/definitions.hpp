#pragma once

#include "compiler/diagnostics/diagnostic.hpp"
#include "compiler/read/yarn/environment.hpp"

namespace cine::read::yarn {

/// Adds what a `.ysls.json` file defines.
void read_definitions(Reporter& report, Definitions& definitions);

}  // namespace cine::read::yarn
