#pragma once

#include "validate/driver/find.hpp"

namespace cine::cli {

/// The `*.test.lua` under these paths, and the files among them; with none, those in the project's
/// folder or the current one. In order of path.
std::vector<std::string> find_tests(Files& files, driver::Projects& projects,
                                    std::span<const std::string> paths);

}  // namespace cine::cli
