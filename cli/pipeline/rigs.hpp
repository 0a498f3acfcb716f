#pragma once

#include "cli/pipeline/inputs.hpp"

// Finding the cameras for a play.

namespace cine::cli {

bool is_rig_file(Files& files, const std::string& path);

/// The paths of the rigs among some files.
std::vector<std::string> rigs_among(Files& files, std::span<const Input> inputs);

/// Those of the project that a file belongs to; none without one. `chosen` is as for `Projects`.
std::vector<std::string> rigs_of_project(Files& files, const std::string& chosen,
                                         const std::string& path);

}  // namespace cine::cli
