#pragma once

#include <span>

#include "compiler/source/files.hpp"
#include "validate/driver/git_pattern.hpp"

namespace cine::driver {

/// What the `.gitignore` files in and above a folder say of its entries.
class Gitignore {
 public:
  /// For a folder that a walk starts at. The files above it count up to its repository's root,
  /// unless they ignore the folder itself: whoever names that wants what is in it.
  static Gitignore around(Files& files, const std::string& folder);

  /// Adds the folder's own file, if it is among its `entries`. A repository within another starts
  /// afresh.
  Gitignore within(Files& files, const std::string& folder,
                   std::span<const FolderEntry> entries) const;

  bool ignores(const Files& files, const std::string& path, bool is_folder) const;

 private:
  struct Layer {
    std::string folder;  ///< Its identity, with a slash at the end.
    std::vector<GitPattern> patterns;
  };

  void read(Files& files, const std::string& folder);

  std::vector<std::shared_ptr<const Layer>> layers_;  ///< The outermost first.
};

}  // namespace cine::driver
