#pragma once

#include "compiler/read/parsed_files.hpp"
#include "validate/driver/find.hpp"

// Finding the cameras for a play.

namespace cine::driver {

bool is_rig_file(Files& files, read::ParsedFiles& parsed, const std::string& path);
bool is_rig_file(Files& files, const std::string& path);

/// The paths of the rigs among some files.
std::vector<std::string> rigs_among(Files& files, std::span<const Input> inputs);

/// The paths of the rigs in the project that a file belongs to; none if it has no project.
std::vector<std::string> rigs_of_project(Files& files, const Request& request,
                                         const std::string& path);

}  // namespace cine::driver
