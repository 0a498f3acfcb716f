#pragma once

#include "compiler/read/project_config.hpp"

// The `commands` of a project file.

namespace cine::read {

extern const Type kCommands;

void read_commands(Decoder& decoder, const Value& commands, ir::Declarations& declarations);

}  // namespace cine::read
