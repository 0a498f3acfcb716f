#pragma once

#include "compiler/read/project_config.hpp"

// The `variables` and `functions` of a project file.

namespace cine::read {

extern const Type kVariables;
extern const Type kFunctions;

/// The project's `names` must have been read.
void read_declarations(Decoder& decoder, const Value& variables, const Value& functions,
                       ProjectConfig& project);

}  // namespace cine::read
