#pragma once

#include <map>
#include <memory>

#include "cli/house/house_rules.hpp"

namespace cine::cli {

/// A project as one run sees it. Content that has no project shares one with no file.
struct Home {
  std::unique_ptr<read::Project> project;
  std::unique_ptr<validate::Game> game;
  Diagnostics diagnostics;  ///< Of the project file.
  bool is_whole = false;    ///< All of its content is among the inputs.

  std::vector<const SourceFile*> scripts;
  std::unique_ptr<HouseRules> house_rules;
  Diagnostics script_faults;  ///< Of both.
};

/// Finds and reads project files, each once.
class Projects {
 public:
  /// `chosen`, unless it is empty, is the project of every file.
  Projects(Files& files, const std::string& chosen);

  /// By the nearest `cine.yaml` in the folder or above it.
  Home& of_folder(const std::string& folder);

  /// Those that have been asked for, in order of path.
  std::vector<Home*> all();

 private:
  Home& load(const std::string& path);
  void load_house_rules(Home& home);

  Files& files_;
  Home none_;
  Home* chosen_ = nullptr;
  std::map<std::string, Home> by_file_;
  std::map<std::string, Home*> by_folder_;
};

}  // namespace cine::cli
