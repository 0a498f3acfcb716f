#pragma once

#include "cli/platform/terminal.hpp"

// Messages on standard error that have no place in a source.

namespace cine::cli {

void write_error(Console& console, std::string_view message);
void write_warning(Console& console, std::string_view message);

}  // namespace cine::cli
