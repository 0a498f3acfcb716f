#pragma once

#include "cli/commands/commands.hpp"
#include "cli/pipeline/baked.hpp"

// What several commands do alike.

namespace cine::cli {

void write_error(Console& console, std::string_view message);
void write_warning(Console& console, std::string_view message);

/// Names what could not be read, and gives the status that the compilation calls for. Throws if
/// there was nothing to compile.
Status judge(const Compilation& compilation, const Diagnostics& diagnostics, Console& console);

/// The same, after printing the diagnostics on standard error.
Status report_aside(const Compilation& compilation, Console& console);

/// A baked file, or a source that has just been baked.
struct Opened {
  Baked pack;
  Status status = Status::Success;  ///< Not success for a source that plays despite errors.
};

/// Opens the request's one path. None, with the faults printed, if it is a source that cannot play.
std::optional<Opened> open_one(const Context& context);

}  // namespace cine::cli
