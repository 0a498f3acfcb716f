#pragma once

#include "validate/driver/find.hpp"

namespace cine::driver {

/// How much content a run left out because git ignores it or it is in a hidden folder.
struct LeftOut {
  std::size_t assets = 0;
  bool is_exact = true;  ///< False if a folder was too large to search whole, so there may be more.
  std::size_t cost = 0;  ///< The work that counting took: entries looked at, and pages read.
};

/// Counts the assets among `omissions`, other than those at the paths `taken` and those that their
/// project excludes. The work is limited, however large the folders are. It reads the disk by
/// itself, so nothing that it sees becomes a dependency of a build or a watch.
LeftOut count_left_out(std::span<const Omission> omissions, std::span<const std::string> taken);

}  // namespace cine::driver
