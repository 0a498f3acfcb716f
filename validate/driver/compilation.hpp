#pragma once

#include <deque>

#include "validate/driver/left_out.hpp"
#include "validate/driver/request.hpp"
#include "validate/driver/set_library.hpp"
#include "validate/driver/stages.hpp"
#include "validate/driver/unit.hpp"

namespace cine::driver {

/// Takes sources to the checked, bounded intermediate form: all that `cine check` does.
///
/// Each file goes through the steps find, parse, read, link, validate and translate once and in
/// that order; each step has a header of its name in this folder, and so has bake. Files go through
/// them in parallel, and only rigs are read ahead of the rest, since they declare the cameras. A
/// dialogue that plays other assets is linked and validated after them.
class Compilation {
 public:
  /// Throws a `Failure` if the request names something that is not there. `files` must outlive it.
  Compilation(Files& files, const Request& request);
  Compilation(const Compilation&) = delete;
  Compilation& operator=(const Compilation&) = delete;
  ~Compilation() = default;

  /// The inputs, in order of path.
  std::span<Unit> units() { return units_; }
  std::span<const Unit> units() const { return units_; }

  /// The diagnostics of the units, their dependencies and their projects: each once, by file and
  /// place.
  Diagnostics diagnostics() const;

  /// A sentence for each file or folder that could not be read.
  std::vector<std::string> unreadable() const;

  std::size_t count(Unit::Role role) const;
  std::size_t unproved_goals() const;

  /// Counts the content that was ignored or hidden, which takes a look at the disk.
  LeftOut left_out() const { return count_left_out(omissions_, paths_); }

  /// The folders in which a new file would become an input, or fit a pattern of a project.
  std::span<const std::string> folders() const { return folders_; }

  /// The paths of the inputs, and of the other files of their projects. They include Yarn scripts.
  std::span<const std::string> paths() const { return paths_; }

  /// The Yarn assets among those.
  std::span<const Input> yarn_assets() const { return yarn_assets_; }

  /// The project of any file, whether or not it is an input.
  const ProjectState& project_of(const std::string& path) const;

  Stages& stages() { return *stages_; }

  /// Every language of the units, whether or not it was asked for.
  std::vector<const validate::Language*> languages() const { return languages_.all(); }

  /// The house rules of the units' projects.
  std::vector<const Rule*> house_rules() const;

  /// Makes it an error for two assets to share an id even across projects, as one file is to hold
  /// them.
  void require_unique_ids();

 private:
  std::vector<Input> find(const Request& request);
  std::vector<Input> rest_of_projects();
  void read_rigs(std::span<const Input> others, const Workers& workers);
  void parse_and_read(Unit& unit);
  void check_unless_it_plays_others(Unit& unit);
  std::vector<ProjectState*> projects_to_prove();
  void read_rest_of_games(std::span<ProjectState* const> games, std::vector<Input>& others,
                          const Workers& workers);
  void validate_callers(std::span<const Input> others, const Workers& workers);
  void validate_together(const Request& request);

  Files& files_;
  mutable Projects projects_;
  std::vector<std::string> paths_;
  std::vector<Input> yarn_assets_;
  std::vector<std::string> folders_;
  std::vector<std::string> unreadable_folders_;
  std::vector<Omission> omissions_;
  std::vector<Unit> units_;
  /// The files that are not inputs, and were read as callees or for their game.
  std::deque<Unit> dependencies_;
  std::vector<Unit*> callers_;  ///< Each is after those that it plays.
  read::ParsedFiles parsed_;
  std::optional<Stages> stages_;
  read::TrackLibrary tracks_;
  LanguageLibrary languages_;
  SetLibrary sets_;
  bool proves_game_;
  std::optional<ir::Saliency> saliency_;
};

}  // namespace cine::driver
