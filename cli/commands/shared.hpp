#pragma once

#include "cli/commands/commands.hpp"
#include "compiler/bake/pack.hpp"

// What several commands do alike.

namespace cine::cli {

void write_error(Console& console, std::string_view message);
void write_warning(Console& console, std::string_view message);

/// The result lasts as long as the context's files.
driver::Compilation& compile(const Context& context);

/// What could not be read, or that there was nothing to compile.
std::vector<std::string> failures_of(const driver::Compilation& compilation,
                                     const Diagnostics& diagnostics);

/// Throws a `Failure` if there is none of that name.
const Rule& require_rule(std::string_view name, std::span<const Rule* const> house);

/// Prints the diagnostics and failures on standard error, and gives the status that they call for.
Status report_aside(const driver::Compilation& compilation, Console& console);

/// The request's one path. Throws a `Failure` for none, several, or a folder.
const std::string& the_one_file(const Context& context);

/// Throws a `Failure` if writing there would replace a file that the request names.
void require_not_an_input(const Context& context, const std::string& output);

/// Likewise, or any source that has been read.
void require_not_a_source(const Context& context, const std::string& output);

/// Writes a result to a file, or with no path prints it.
void deliver(std::string_view text, const std::string& path, Console& console);

/// A baked file, or a source that has just been baked.
struct Opened {
  BakedPack pack;
  Status status = Status::Success;  ///< Not success for a source that plays despite errors.
};

/// Opens the request's one path. None, with the faults printed, if it is a source that cannot play.
std::optional<Opened> open_one(const Context& context);

}  // namespace cine::cli
