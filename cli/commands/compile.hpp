#pragma once

#include "cli/commands/commands.hpp"

// Compiling a command's sources, and reporting how that went.

namespace cine::cli {

/// Compiles the request. The result lives as long as the context's files.
driver::Compilation& compile(const Context& context);

/// A message for each path that could not be read, or one that says that there is no content.
std::vector<std::string> failures_of(const driver::Compilation& compilation,
                                     const Diagnostics& diagnostics);

/// Prints the diagnostics and failures, and returns the exit status that they call for.
Status report_on_stderr(const driver::Compilation& compilation, Console& console);

}  // namespace cine::cli
