#pragma once

#include <mutex>
#include <set>

#include "compiler/ir/game.hpp"
#include "compiler/read/project_config.hpp"
#include "compiler/source/files.hpp"

namespace cine::footage {
struct Rig;
}

namespace cine::validate {

/// The names of one vocabulary.
class DeclaredNames {
 public:
  void add(std::string name);
  bool contains(std::string_view name) const;
  std::span<const std::string_view> all() const { return listed_; }

 private:
  std::set<std::string, std::less<>> names_;
  std::vector<std::string_view> listed_;
};

/// The project that an asset belongs to: its settings, and the names and files that it
/// declares. Once it is set up, it is safe to use from several threads.
class ProjectIndex {
 public:
  /// `config` is null for content that belongs to no project.
  ProjectIndex(Files& files, const read::ProjectConfig* config);

  const read::ProjectConfig* config() const { return config_; }

  /// Returns null if the vocabulary is not declared, or is incomplete.
  const DeclaredNames* names(ir::Vocabulary vocabulary) const;

  /// Adds to a vocabulary, declaring it if it is not yet.
  void declare(ir::Vocabulary vocabulary, std::string_view name);
  void declare(ir::Vocabulary vocabulary) { names_[vocabulary]; }

  /// Stops checking a vocabulary, because part of it could not be read.
  void mark_incomplete(ir::Vocabulary vocabulary);
  bool is_incomplete(ir::Vocabulary vocabulary) const { return incomplete_.contains(vocabulary); }

  struct FileSearch {
    bool found = false;
    std::string nearest;  ///< If it is not found, a similar path that exists.
  };

  /// Looks under the project's `assets`, by exact letter case on any file system.
  FileSearch find_asset(std::string_view path) const;

  /// The path is relative to the project's folder. There must be a project.
  bool has_folder(std::string_view path) const;

  /// The files that fit a pattern from the project's folder, other than hidden ones.
  std::vector<std::string> files_matching(std::string_view pattern) const;

  /// The folders in which a new file could fit one of the patterns so far.
  const std::set<std::string>& searched_folders() const { return searched_; }

  /// The project's own rules, which must outlive this object.
  std::span<const Rule* const> house_rules() const { return house_rules_; }
  void set_house_rules(std::span<const Rule* const> rules) { house_rules_ = rules; }

  /// A rig with errors is added as null.
  void add_rig(std::shared_ptr<const footage::Rig> rig) { rigs_.push_back(std::move(rig)); }

  /// Null unless there is exactly one, as it is not known which of several an asset is played with.
  const footage::Rig* only_rig() const { return rigs_.size() == 1 ? rigs_.front().get() : nullptr; }

  /// Null if there is no project.
  const ir::Game* game() const { return game_ ? &*game_ : nullptr; }
  void set_game(ir::Game game) { game_ = std::move(game); }

  /// Makes a path relative to the project's folder. Without a project, returns it unchanged.
  std::string project_path(const std::string& path) const;

 private:
  void add_matches(const std::string& folder, std::string_view pattern,
                   std::vector<std::string>& found) const;
  const std::vector<FolderEntry>& listing(const std::string& folder) const;
  FileSearch find_under(std::string folder, std::string_view path) const;

  Files& files_;
  const read::ProjectConfig* config_;
  std::string folder_identity_;
  std::map<ir::Vocabulary, DeclaredNames> names_;
  std::set<ir::Vocabulary> incomplete_;
  std::span<const Rule* const> house_rules_;
  std::optional<ir::Game> game_;
  std::vector<std::shared_ptr<const footage::Rig>> rigs_;
  mutable std::set<std::string> searched_;  ///< Written only during set-up, so it needs no lock.
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::vector<FolderEntry>> listings_;
};

}  // namespace cine::validate
