#pragma once

#include <span>

#include "compiler/source/files.hpp"

namespace cine::driver {

/// What the `.gitignore` files in and above a folder say of its entries.
class Gitignore {
 public:
  /// For a folder that a walk starts at. The files above it count up to its repository's root,
  /// unless they ignore the folder itself: whoever names that wants what is in it.
  static Gitignore around(Files& files, const std::string& folder);

  /// Adds the folder's own file, if it is among its `entries`.
  Gitignore within(Files& files, const std::string& folder,
                   std::span<const FolderEntry> entries) const;

  bool ignores(const Files& files, const std::string& path, bool is_folder) const;

 private:
  struct Pattern {
    std::string glob;
    bool is_negated = false;
    bool is_for_folders = false;
  };

  struct Layer {
    std::string folder;  ///< Its identity, with a slash at the end.
    std::vector<Pattern> patterns;
  };

  static std::optional<Pattern> parse(std::string_view line);
  void read(Files& files, const std::string& folder);

  std::vector<std::shared_ptr<const Layer>> layers_;  ///< The outermost first.
};

}  // namespace cine::driver
