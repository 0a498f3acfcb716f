#pragma once

#include "compiler/diagnostics/diagnostic.hpp"

// Rules for faults that no one asset shows. Whoever sees such a fault reports it.

namespace cine::validate {

const Rule& duplicate_output_rule();
const Rule& missing_file_rule();
const Rule& lua_error_rule();
const Rule& unused_allow_rule();

}  // namespace cine::validate
