#include "cli/commands/build/prune.hpp"

#include <filesystem>
#include <fmt/core.h>

#include "cli/platform/write_file.hpp"
#include "compiler/bake/pack.hpp"
#include "compiler/base/failure.hpp"
#include "compiler/base/paths.hpp"

namespace cine::cli {
namespace {

bool holds_one_asset(const std::string& path) {
  std::error_code error;
  const std::string bytes = read_file(path, UINT32_MAX, error);
  const cine_pack* pack = nullptr;
  return cine_pack_open(bytes.data(), bytes.size(), &pack) == CINE_OK && cine_pack_count(pack) == 1;
}

/// A temporary file under an hour old may belong to a build that is still running.
bool is_left_over(const std::string& path) {
  std::error_code error;
  const auto written = std::filesystem::last_write_time(path, error);
  return is_temporary_name(paths::file_name(path)) && !error &&
         std::filesystem::file_time_type::clock::now() - written > std::chrono::hours(1);
}

}  // namespace

std::vector<std::string> prune(const Files& files, const std::string& folder,
                               const std::function<bool(const std::string&)>& has_source) {
  std::vector<std::string> removed;
  std::error_code error;
  for (const FolderEntry& entry : files.list(folder, error)) {
    const std::string path = paths::join(folder, entry.name);
    if (entry.type == FileType::Folder && !entry.name.starts_with('.')) {
      const std::vector<std::string> inside = prune(files, path, has_source);
      if (!inside.empty()) std::filesystem::remove(path, error);  // This fails unless it is empty.
      removed.insert(removed.end(), inside.begin(), inside.end());
    }
    if (entry.type != FileType::Regular || std::filesystem::is_symlink(path, error)) continue;
    const bool is_orphan = path.ends_with(".cine") && !has_source(path) && holds_one_asset(path);
    if (!is_orphan && !is_left_over(path)) continue;
    std::filesystem::remove(path, error);
    if (error)
      throw Failure(Status::WrongCall, fmt::format("cannot remove {}: {}", path, error.message()));
    removed.push_back(path);
  }
  return removed;
}

}  // namespace cine::cli
