#pragma once

#include <functional>

#include "compiler/source/files.hpp"

namespace cine::cli {

/// The outputs that have a source. On Windows and macOS, a folder may list one under another
/// spelling, such as in other letter case.
class KeptOutputs {
 public:
  explicit KeptOutputs(std::set<std::string> paths);
  bool contains(const std::string& path) const;

 private:
  std::set<std::string> paths_;
  std::multimap<std::uintmax_t, std::string> by_size_;
};

/// Removes the files under `folder` that cine wrote and that have no source, with the folders that
/// this leaves empty, and gives their paths. Throws a `Failure` if one cannot be removed.
///
/// With no record of earlier builds, cine knows its own by their bytes: a valid `.cine` file with
/// one asset, or a temporary file that a build left over an hour ago. Links are never removed.
std::vector<std::string> prune(const Files& files, const std::string& folder,
                               const std::function<bool(const std::string&)>& has_source);

}  // namespace cine::cli
