#pragma once

#include <span>
#include <string>
#include <vector>

namespace cine::cli {

/// Puts the lines of FILE, each one argument, in the place of each `@FILE` before a `--`. A path
/// that exists with its `@` is left as it is. Throws a `Failure` if a file cannot be read.
std::vector<std::string> expand_argument_files(std::span<const std::string> arguments);

/// All of standard input, up to just past the limit on a source.
std::string read_standard_input();

}  // namespace cine::cli
