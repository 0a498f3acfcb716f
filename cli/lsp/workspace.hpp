#pragma once

#include <filesystem>
#include <set>

#include "cli/lsp/annotated_tree.hpp"
#include "validate/driver/compilation.hpp"

namespace cine::lsp {

/// A file that the editor has open.
struct OpenFile {
  std::string uri;   ///< As the editor spells it.
  std::string text;  ///< As the editor sent it, with any byte order mark.
  std::optional<double> version;
  std::optional<read::Kind> last_kind;  ///< Typing can hide a file's kind for a while.
};

/// The disk with the editor's unsaved text laid over it, and what checking the open files finds.
/// Paths are absolute. What it hands out is valid until the next change.
class Workspace {
 public:
  /// The open files that are content or project files.
  const std::set<std::string>& checked_paths() const { return to_check_; }

  /// Null unless it is open.
  const OpenFile* find_open(const std::string& path) const;

  void put(const std::string& path, OpenFile file);
  void close(const std::string& path);

  /// Has the next check look at the disk again, as it also does after any other change.
  void invalidate() {
    compilation_.reset();
    of_strings_.reset();
  }

  /// Has the next check prove the whole game and read its translations, which is too slow to do at
  /// every key.
  void prove_game_next() { proves_game_next_ = true; }

  Files& files() { return files_; }

  /// The result of checking the `checked_paths`.
  driver::Compilation& compilation();

  /// What has been found in the open files. For a translation, that takes all its project's
  /// content.
  Diagnostics diagnostics();

  /// Null unless it is an open asset that has been read.
  const driver::Unit* unit_of(const std::string& path);

  /// Null for a file that cannot be read or is no content.
  std::unique_ptr<AnnotatedTree> annotate(const std::string& path);

 private:
  using Stamp = std::optional<std::filesystem::file_time_type>;

  void forget_changed_files();
  void compile_strings();
  std::optional<read::Kind> likely_kind(const SourceFile& file);

  Files files_;
  std::map<std::string, OpenFile> open_;
  std::set<std::string> to_check_;
  std::unordered_map<std::string, Stamp> stamps_;
  std::set<std::string> string_paths_;  ///< The open PO and CSV files.
  std::optional<driver::Compilation> compilation_;
  std::optional<driver::Compilation> of_strings_;
  bool proves_game_next_ = false;
};

}  // namespace cine::lsp
