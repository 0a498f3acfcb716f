#pragma once

#include <iosfwd>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <system_error>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/source/source_file.hpp"

namespace cine {

enum class FileType : std::uint8_t { Missing, Regular, Folder, Other };

struct FolderEntry {
  std::string name;
  FileType type = FileType::Other;  ///< A link to a file is a file; one to a folder is `Other`.
};

/// Up to `most` bytes of a regular file, straight from the disk.
std::string read_file(const std::string& path, std::size_t most, std::error_code& error);

/// The compiler's only way to the disk. It reads each source once, remembers what it has read, and
/// lets an editor's unsaved text replace a file. Safe to use from several threads.
class Files {
 public:
  Files();

  /// Makes `text` the content of `path`, whether or not it exists. Call it before that is read.
  void set_unsaved(const std::string& path, std::string text);
  const std::unordered_map<std::string, std::string>& unsaved() const { return unsaved_; }

  /// Drops what has been read of a file, and any unsaved text. Nothing may still point into it.
  void forget(const std::string& path);

  /// The file as text, valid as long as this object; null, with the reason, if it cannot be read.
  const SourceFile* source(const std::string& path, std::error_code& error);
  const SourceFile* source(const std::string& path);

  /// A file's bytes as they are, up to `most` of them.
  std::string bytes(const std::string& path, std::size_t most, std::error_code& error);

  /// Opens a regular file of which only a part is needed. It counts as read.
  std::ifstream open(const std::string& path);

  /// The type of what is at `path`, following links.
  FileType type(const std::string& path) const;

  /// Lists a folder, sorted by the bytes of the names.
  std::vector<FolderEntry> list(const std::string& folder, std::error_code& error) const;

  /// Every file that has been read, in order of path.
  std::vector<std::string> read_so_far() const;

  /// Every file that has been read or only found to exist, in order of path.
  std::vector<std::string> needed_so_far() const;

  /// Every path whose type has been asked for, or that could not be read, with what it first was.
  using Probes = std::map<std::string, FileType>;
  Probes probed_so_far() const;

  /// Every folder that has been listed, with what it first held.
  using Listings = std::map<std::string, std::vector<FolderEntry>>;
  Listings listed_so_far() const;

  /// Holds something that points into the sources for as long as they last, so that a program
  /// which is about to end need not take it apart.
  template <class Holder>
  Holder& keep(std::unique_ptr<Holder> holder) {
    Holder& kept = *holder;
    kept_.push_back(std::move(holder));
    return kept;
  }

  /// One spelling for all the ways to write a path.
  std::string identity(const std::string& path) const;

 private:
  FileType type_now(const std::string& path) const;
  void list_unsaved(const std::string& folder, std::vector<FolderEntry>& entries) const;

  std::string current_folder_;
  std::unordered_map<std::string, std::string> unsaved_;
  mutable std::mutex mutex_;
  std::unordered_map<std::string, std::unique_ptr<SourceFile>> sources_;
  std::unordered_set<std::string> read_;
  mutable Listings listed_;
  mutable Probes probed_;
  std::vector<std::shared_ptr<void>> kept_;  ///< It is last, so that it is destroyed first.
};

}  // namespace cine
