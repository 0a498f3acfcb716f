#pragma once

#include "cli/commands/commands.hpp"

// Writing a command's result without overwriting its sources.

namespace cine::cli {

/// Throws a `Failure` if `output` is a file that the request names.
void require_not_an_input(const Context& context, const std::string& output);

/// Throws a `Failure` if `output` is a file that the request names, or a source that has been read.
void require_not_a_source(const Context& context, const std::string& output);

/// Prints data on standard output. In a terminal or a pipe, either of which may be a log, control
/// characters and commands for a CI server are escaped, with a warning if there are any.
void print_data(std::string_view data, Console& console);

/// Writes to the file at `path`, or to standard output if `path` is empty or `-`.
void write_result(std::string_view text, const std::string& path, Console& console);

}  // namespace cine::cli
