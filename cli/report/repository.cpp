#include "cli/report/repository.hpp"

#include <cstdlib>
#include <filesystem>

#include "compiler/base/disk.hpp"
#include "compiler/base/paths.hpp"

namespace cine::cli {
namespace {

/// A folder's absolute path with its links resolved, as they are in the current folder's path.
std::string real_folder(const std::string& folder) {
  std::error_code error;
  const std::string real =
      path_text(std::filesystem::weakly_canonical(disk_path(paths::absolute(folder)), error));
  return paths::normal(error ? paths::absolute(folder) : real);
}

/// `.git` is a file in a work tree or a submodule.
std::string repository_around(std::string folder) {
  for (std::error_code ignored;; folder = paths::parent(folder)) {
    if (std::filesystem::exists(disk_path(paths::join(folder, ".git")), ignored)) return folder;
    if (paths::parent(folder) == folder) return {};
  }
}

}  // namespace

RepositoryPaths::RepositoryPaths(const std::string& root)
    : root_(root.empty() ? repository_around(real_folder(".")) : real_folder(root)) {
  // A checkout that came as an archive has no `.git`.
  for (const char* variable : {"GITHUB_WORKSPACE", "CI_PROJECT_DIR"}) {
    const char* folder = std::getenv(variable);
    if (!root_.empty() || folder == nullptr || folder[0] == '\0') continue;
    if (!paths::relative(real_folder("."), real_folder(folder)).starts_with(".."))
      root_ = real_folder(folder);
  }
}

const std::string& RepositoryPaths::of(const std::string& path) {
  const auto [entry, is_new] = known_.try_emplace(path);
  if (!is_new) return entry->second;
  const std::string folder = real_folder(paths::parent(path));
  std::string root = root_.empty() ? repository_around(folder) : root_;
  if (root.empty()) root = real_folder(".");
  return entry->second = paths::relative(paths::join(folder, paths::file_name(path)), root);
}

}  // namespace cine::cli
