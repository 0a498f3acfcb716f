#pragma once

#include <map>
#include <memory>

#include "compiler/read/story/symbols.hpp"
#include "validate/driver/request.hpp"

namespace cine::driver {

/// A project as one run sees it. Content that is in no project shares one that has no `config`.
struct ProjectState {
  std::unique_ptr<read::ProjectConfig> config;
  std::unique_ptr<validate::ProjectIndex> index;
  Diagnostics diagnostics;         ///< Faults found in the project file.
  bool is_whole = false;           ///< All of its content is among the inputs.
  std::size_t unproved_goals = 0;  ///< Counted even if the rule is off.

  std::vector<const SourceFile*> scripts;
  std::unique_ptr<HouseRules> house_rules;
  Diagnostics script_faults;  ///< Faults found in the scripts and in the house rules' own code.

  /// What expressions may name. There must be a `config`.
  read::StoryEnvironment story_environment() const;
};

/// Finds and reads project files, each once.
class Projects {
 public:
  /// If the request names a project, that is the project of every file.
  Projects(Files& files, const Request& request);

  /// The project of the nearest `cine.yaml` in the folder or above it.
  ProjectState& of_folder(const std::string& folder);

  /// The project that the request names; null if it names none.
  const ProjectState* chosen() const { return chosen_; }

  /// The projects that have been loaded, in order of path.
  std::vector<ProjectState*> all();

 private:
  ProjectState& load(const std::string& path);
  void load_house_rules(ProjectState& project);

  Files& files_;
  const ScriptEngine& scripts_;
  ProjectState none_;
  ProjectState* chosen_ = nullptr;
  std::map<std::string, ProjectState> by_file_;
  std::map<std::string, ProjectState*> by_folder_;
};

}  // namespace cine::driver
