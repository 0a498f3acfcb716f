#include "cli/commands/build/prune.hpp"

#include <filesystem>
#include <fmt/core.h>

#include "cli/platform/write_file.hpp"
#include "compiler/bake/pack.hpp"
#include "compiler/base/disk.hpp"
#include "compiler/base/failure.hpp"
#include "compiler/base/paths.hpp"

namespace cine::cli {
namespace {

/// Whether a file is what one source bakes to: an asset, and nothing else but those that it plays.
bool is_output_of_one_source(const std::string& path) {
  std::error_code error;
  const std::string bytes = read_file(path, UINT32_MAX, error);
  const cine_pack* pack = nullptr;
  if (cine_pack_open(bytes.data(), bytes.size(), &pack) != CINE_OK) return false;
  const std::uint32_t count = cine_pack_count(pack);
  for (std::uint32_t index = 0; index < count; ++index) {
    if (play::unwrap(cine_pack_asset(pack, index)).count(wire::Section::Callees) + 1 == count)
      return true;
  }
  return false;
}

/// A temporary file under an hour old may belong to a build that is still running.
bool is_left_over(const std::string& path) {
  std::error_code error;
  const auto written = std::filesystem::last_write_time(disk_path(path), error);
  return is_temporary_name(paths::file_name(path)) && !error &&
         std::filesystem::file_time_type::clock::now() - written > std::chrono::hours(1);
}

}  // namespace

KeptOutputs::KeptOutputs(std::set<std::string> paths) : paths_(std::move(paths)) {
  std::error_code missing;
  for (const std::string& path : paths_)
    by_size_.emplace(std::filesystem::file_size(disk_path(path), missing), path);
}

bool KeptOutputs::contains(const std::string& path) const {
  if (paths_.contains(path)) return true;
  std::error_code missing;
  const auto [first, end] =
      by_size_.equal_range(std::filesystem::file_size(disk_path(path), missing));
  return std::any_of(first, end, [&](const auto& kept) {
    return std::filesystem::equivalent(disk_path(path), disk_path(kept.second), missing);
  });
}

std::vector<std::string> prune(const Files& files, const std::string& folder,
                               const std::function<bool(const std::string&)>& has_source) {
  std::vector<std::string> removed;
  std::error_code error;
  for (const FolderEntry& entry : files.list(folder, error)) {
    const std::string path = paths::join(folder, entry.name);
    if (entry.type == FileType::Folder && !entry.name.starts_with('.')) {
      const std::vector<std::string> inside = prune(files, path, has_source);
      if (!inside.empty())
        std::filesystem::remove(disk_path(path), error);  // This fails unless it is empty.
      removed.insert(removed.end(), inside.begin(), inside.end());
    }
    if (entry.type != FileType::Regular || std::filesystem::is_symlink(disk_path(path), error))
      continue;
    const bool is_orphan =
        path.ends_with(".cine") && !has_source(path) && is_output_of_one_source(path);
    if (!is_orphan && !is_left_over(path)) continue;
    std::filesystem::remove(disk_path(path), error);
    if (error)
      throw Failure(Status::WrongCall, fmt::format("cannot remove {}: {}", path, error.message()));
    removed.push_back(path);
  }
  return removed;
}

}  // namespace cine::cli
