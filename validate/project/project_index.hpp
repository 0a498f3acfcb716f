#pragma once

#include <mutex>
#include <set>

#include "compiler/read/project_config.hpp"
#include "compiler/source/files.hpp"

namespace cine::validate {

/// The names of one vocabulary.
class Names {
 public:
  void add(std::string name);
  bool contains(std::string_view name) const;
  std::span<const std::string_view> all() const { return listed_; }

 private:
  std::set<std::string, std::less<>> names_;
  std::vector<std::string_view> listed_;
};

/// What is known of the game around an asset: its project, and the names and files that this
/// declares. Once it is set up, it is safe to use from several threads.
class ProjectIndex {
 public:
  /// `config` is null for content that belongs to none.
  ProjectIndex(Files& files, const read::ProjectConfig* config);

  const read::ProjectConfig* config() const { return config_; }

  /// Null while the vocabulary is not declared.
  const Names* names(ir::Vocabulary vocabulary) const;

  /// Adds to a vocabulary, declaring it if it is not yet.
  void declare(ir::Vocabulary vocabulary, std::string_view name);
  void declare(ir::Vocabulary vocabulary) { names_[vocabulary]; }

  /// Stops checking a vocabulary, because part of it could not be read.
  void give_up_on(ir::Vocabulary vocabulary);

  struct FileSearch {
    bool found = false;
    std::string nearest;  ///< Otherwise a likely slip, as a path like the one asked for.
  };

  /// Looks under the project's `assets`, by exact letter case on any file system.
  FileSearch find_asset(std::string_view path) const;

  /// From the project's folder; there must be a project.
  bool has_folder(std::string_view path) const;

  /// The files that fit a pattern from the project's folder, other than hidden ones.
  std::vector<std::string> files_matching(std::string_view pattern) const;

  /// The folders in which a new file could fit one of the patterns so far.
  const std::set<std::string>& searched_folders() const { return searched_; }

  /// The project's own rules, which must outlive this object.
  std::span<const Rule* const> house_rules() const { return house_rules_; }
  void set_house_rules(std::span<const Rule* const> rules) { house_rules_ = rules; }

  /// A path from the project's folder; as it is, without a project.
  std::string project_path(const std::string& path) const;

 private:
  void add_matches(const std::string& folder, std::string_view pattern,
                   std::vector<std::string>& found) const;
  const std::vector<FolderEntry>& listing(const std::string& folder) const;
  FileSearch find_under(std::string folder, std::string_view path) const;

  Files& files_;
  const read::ProjectConfig* config_;
  std::string folder_identity_;
  std::map<ir::Vocabulary, Names> names_;
  std::set<ir::Vocabulary> given_up_;
  std::span<const Rule* const> house_rules_;
  mutable std::set<std::string> searched_;  ///< Only while it is set up.
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::vector<FolderEntry>> listings_;
};

}  // namespace cine::validate
