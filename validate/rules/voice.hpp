#pragma once

#include "compiler/diagnostics/diagnostic.hpp"

namespace cine::validate {

/// Whoever measures a recording reports this.
const Rule& empty_voice_rule();

}  // namespace cine::validate
