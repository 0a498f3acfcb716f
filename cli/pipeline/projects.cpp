#include "cli/pipeline/projects.hpp"

#include "cli/pipeline/inputs.hpp"
#include "cli/pipeline/project_scripts.hpp"
#include "cli/support/log.hpp"
#include "compiler/source/paths.hpp"
#include "validate/registry.hpp"

namespace cine::cli {

Projects::Projects(Files& files, const std::string& chosen) : files_(files) {
  none_.game = std::make_unique<validate::Game>(files, nullptr);
  if (chosen.empty()) return;
  const bool is_folder = files.type(chosen) == FileType::Folder;
  chosen_ = &load(is_folder ? paths::join(chosen, read::kProjectFileName) : paths::normal(chosen));
}

Home& Projects::load(const std::string& path) {
  const SourceFile& file = require_source(files_, path);
  Home& home = by_file_[files_.identity(path)];
  if (home.project) return home;
  log("project {}", path);
  home.project = read::read_project(file, validate::project_fields());
  home.diagnostics = home.project->diagnostics;
  home.game = std::make_unique<validate::Game>(files_, home.project.get());
  if (!home.project->lua_rules.empty()) load_house_rules(home);
  declare_script_functions(files_, home);
  return home;
}

/// The project file may give levels to its own rules, so it is read again once they are known.
void Projects::load_house_rules(Home& home) {
  Diagnostics not_found;
  home.house_rules = std::make_unique<HouseRules>(
      find_scripts(files_, *home.game, home.project->lua_rules, not_found), home.script_faults);
  const std::span<const Rule* const> rules = home.house_rules->rules();
  const bool is_partial = !home.house_rules->is_complete() || !not_found.empty();
  home.project =
      read::read_project(*home.project->file, *validate::project_fields(rules, is_partial));
  home.diagnostics = home.project->diagnostics;
  home.diagnostics.insert(home.diagnostics.end(), not_found.begin(), not_found.end());
  home.game = std::make_unique<validate::Game>(files_, home.project.get());
  home.game->set_house_rules(rules);
}

Home& Projects::of_folder(const std::string& folder) {
  if (chosen_ != nullptr) return *chosen_;
  const std::string identity = files_.identity(folder);
  if (const auto known = by_folder_.find(identity); known != by_folder_.end())
    return *known->second;
  const std::string path = paths::join(folder, read::kProjectFileName);
  Home* home = &none_;
  if (files_.type(path) == FileType::Regular) {
    home = &load(path);
  } else if (paths::parent(identity) != identity) {
    home = &of_folder(paths::parent(folder));
  }
  by_folder_[identity] = home;
  return *home;
}

std::vector<Home*> Projects::all() {
  std::vector<Home*> homes{&none_};
  for (auto& [path, home] : by_file_) homes.push_back(&home);
  return homes;
}

}  // namespace cine::cli
