#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>

#include "compiler/source/files.hpp"

namespace cine::cli {

/// Detects changes to the files and folders that a pass over the sources has looked at.
///
/// It polls by path, so it sees an editor that saves by renaming, and works on network drives.
class Watch {
 public:
  /// Construct it just before the pass.
  Watch();

  /// Call it after the pass.
  void remember(const Files& files);

  bool has_changed();

  /// Returns once something has changed, and has then been still for a moment.
  void wait();

 private:
  struct FileStamp {
    std::filesystem::file_time_type written;
    std::uintmax_t size = 0;

    bool operator==(const FileStamp&) const = default;
  };

  static FileStamp stamp_of(const std::string& path);

  std::filesystem::file_time_type began_;
  bool missed_a_change_ = false;
  std::map<std::string, FileStamp> files_;
  Files::Probes types_;
  std::map<std::string, std::pair<FileStamp, std::vector<std::string>>> folders_;
};

/// Runs `pass` on the files as they are, and again after each change, until the program is ended.
[[noreturn]] void repeat_on_changes(const std::function<void(Files&)>& pass);

}  // namespace cine::cli
