#pragma once

#include "validate/driver/script_engine.hpp"

namespace cine::cli {

/// Reads a script, which must compile, without running it.
driver::ScriptDefinitions find_definitions(std::string_view script);

}  // namespace cine::cli
