#pragma once

#include "validate/driver/script_engine.hpp"

namespace cine::cli {

/// Reads a script, which must compile, without running it.
driver::ScriptDefinitions find_definitions(std::string_view script);

/// Whether a script has exactly this text between a pair of quotes.
bool has_string_literal(std::string_view script, std::string_view text);

}  // namespace cine::cli
