#pragma once

#include "cli/pipeline/inputs.hpp"
#include "cli/support/parallel.hpp"
#include "compiler/ir/asset.hpp"
#include "compiler/read/camera/track_library.hpp"
#include "compiler/read/cues/stage_finder.hpp"
#include "compiler/read/kinds.hpp"

namespace cine::cli {

struct Request {
  std::vector<std::string> paths;
  std::string stage;    ///< Unless it is empty, the stage of every cue sheet.
  std::string project;  ///< Likewise the project of every file.
  Workers workers;
  bool runs_house_rules = true;
  /// If false, the diagnostics are all that is wanted: each asset gives up its cues, keys and texts
  /// once it is checked, so that the next can use memory that is already in the cache.
  bool keeps_assets = true;
  /// For an editor: a project file stands for itself alone, and what it excludes is left out.
  bool only_named = false;
};

/// One input, and what became of it.
struct Unit {
  enum class Role : std::uint8_t { Skipped, Asset, Other };

  Input input;
  Role role = Role::Skipped;
  const SourceFile* file = nullptr;
  std::optional<ir::Asset> asset;  ///< None if the file could not be parsed.
  std::vector<const read::Stage*> stages;
  std::vector<const read::TrackFile*> tracks;
  Diagnostics diagnostics;
  std::string unreadable;        ///< Why it could not be read, if so.
  bool can_play = false;         ///< It can be baked, though a play may get stuck.
  bool rests_on_faults = false;  ///< Its stage, its project or a track of its has errors.

  /// Whether it may be handed to a game.
  bool passes() const { return can_play && !rests_on_faults && !has_errors(diagnostics); }
};

/// Sources through to the checked, bounded intermediate form: all that `cine check` does.
class Compilation {
 public:
  /// Throws a `Failure` if the request names something that is not there. `files` must outlive it.
  Compilation(Files& files, const Request& request);
  Compilation(const Compilation&) = delete;
  Compilation& operator=(const Compilation&) = delete;
  ~Compilation() = default;

  /// In order of path.
  std::span<Unit> units() { return units_; }
  std::span<const Unit> units() const { return units_; }

  /// Of the units, their stages and their projects: each once, by file and place.
  Diagnostics diagnostics() const;

  /// A sentence for each file or folder that could not be read.
  std::vector<std::string> unreadable() const;

  std::size_t count(Unit::Role role) const;

  /// Those in which a new file would become an input, or fit a pattern of a project.
  std::span<const std::string> folders() const { return folders_; }

  /// The inputs, and the other files of their projects.
  std::span<const std::string> paths() const { return paths_; }

  /// Of any file, among the inputs or not.
  const Home& home_of(const std::string& path) const;
  std::vector<const read::Stage*> stages_for(const SourceFile& sheet, const Home& home);

  /// The house rules of the units' projects.
  std::vector<const Rule*> house_rules() const;

  /// Makes it an error for two assets to share an id even across projects, as one file is to hold
  /// them.
  void require_unique_ids();

 private:
  void choose_stage(const std::string& path);
  std::vector<Input> rest_of_projects();
  void declare_cameras(std::span<const Input> others, const Workers& workers);
  void compile(Unit& unit);
  void read_asset(Unit& unit, syntax::Document& document, read::Kind kind, Reporter& report);
  void apply_house_rules();
  void check_whole_games();
  void report_shared_ids(bool across_projects);

  Files& files_;
  mutable Projects projects_;
  std::vector<std::string> paths_;
  std::vector<std::string> folders_;
  std::vector<std::string> unreadable_folders_;
  std::vector<Unit> units_;
  std::optional<read::StageFinder> stages_;
  read::TrackLibrary tracks_;
  std::vector<const read::Stage*> chosen_stages_;
};

}  // namespace cine::cli
