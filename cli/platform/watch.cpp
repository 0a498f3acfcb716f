#include "cli/platform/watch.hpp"

#include <algorithm>

#include "cli/platform/file_system.hpp"
#include "cli/platform/process.hpp"
#include "compiler/base/disk.hpp"

namespace cine::cli {
namespace {

constexpr std::chrono::milliseconds kPollInterval{80};

/// File systems stamp by a clock that lags by up to a tick.
constexpr std::chrono::milliseconds kClockTick{20};

/// The entries' names, without the swap files and backups that editors make.
std::vector<std::string> shown_names(const std::vector<FolderEntry>& entries) {
  std::vector<std::string> names;
  for (const auto& [name, type] : entries) {
    if (!name.starts_with('.') && !name.starts_with('#') && !name.ends_with('~'))
      names.push_back(name);
  }
  return names;
}

std::vector<std::string> names_in(const std::string& folder) {
  std::error_code missing;
  return shown_names(Files().list(folder, missing));
}

}  // namespace

Watch::Watch() : began_(std::filesystem::file_time_type::clock::now() - kClockTick) {}

Watch::FileStamp Watch::stamp_of(const std::string& path) {
  std::error_code missing;
  return {last_written(path), std::filesystem::file_size(disk_path(path), missing)};
}

void Watch::remember(const Files& files) {
  const auto now = std::filesystem::file_time_type::clock::now();
  const auto note = [&](const std::string& path) {
    const FileStamp stamp = files_[path] = stamp_of(path);
    missed_a_change_ = missed_a_change_ || (stamp.written >= began_ && stamp.written <= now);
  };
  std::ranges::for_each(files.read_so_far(), note);
  types_ = files.probed_so_far();
  for (const auto& [folder, entries] : files.listed_so_far())
    folders_[folder] = {FileStamp{}, shown_names(entries)};
}

bool Watch::has_changed() {
  for (auto& [folder, known] : folders_) {
    const FileStamp stamp = stamp_of(folder);
    if (stamp != known.first && names_in(folder) != known.second) return true;
    known.first = stamp;
  }
  const Files disk;
  for (const auto& [path, type] : types_) {
    if (disk.type(path) != type) return true;
  }
  return missed_a_change_ || std::ranges::any_of(files_, [](const auto& file) {
           return stamp_of(file.first) != file.second;
         });
}

void Watch::wait() {
  while (!has_changed()) sleep_for(kPollInterval);
  sleep_for(2 * kClockTick);
}

void repeat_on_changes(const std::function<void(Files&)>& pass) {
  for (;;) {
    Watch watch;
    Files files;
    pass(files);
    watch.remember(files);
    watch.wait();
  }
}

}  // namespace cine::cli
