#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cine::cli {

struct Definitions {
  /// Globals that are defined as functions, or assigned something that may be one.
  std::vector<std::string_view> globals;
  std::vector<std::string_view> local_functions;
};

/// Reads a script, which must compile, without running it.
Definitions find_definitions(std::string_view script);

}  // namespace cine::cli
