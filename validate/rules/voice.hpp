#pragma once

#include "compiler/diagnostics/diagnostic.hpp"

namespace cine::validate {

const Rule& missing_voice_rule();

/// Whoever measures a recording reports this.
const Rule& empty_voice_rule();

}  // namespace cine::validate
