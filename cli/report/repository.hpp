#pragma once

#include <map>
#include <string>

namespace cine::cli {

/// Paths as a code host knows them: from the root of the repository.
class RepositoryPaths {
 public:
  /// Unless `root` is given, it is the repository around the current folder; else the one that CI
  /// names; else the one around each file; else the current folder.
  explicit RepositoryPaths(const std::string& root);

  const std::string& of(const std::string& path);

 private:
  std::string root_;  ///< Empty if it depends on the file.
  std::map<std::string, std::string> known_;
};

}  // namespace cine::cli
