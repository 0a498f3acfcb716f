#include "validate/driver/projects.hpp"

#include "compiler/base/log.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/read/project/game.hpp"
#include "validate/driver/find.hpp"
#include "validate/driver/project_scripts.hpp"
#include "validate/rules/registry.hpp"

namespace cine::driver {

read::StoryEnvironment ProjectState::story_environment() const {
  const validate::DeclaredNames* flags = index->names(ir::Vocabulary::Flags);
  const bool accepts_any = index->is_incomplete(ir::Vocabulary::Flags);
  return {.declarations = &config->declarations,
          .listed_flags = flags != nullptr ? flags->all() : std::span<const std::string_view>{},
          .is_listed_flag = [=](std::string_view name) {
            return accepts_any || (flags != nullptr && flags->contains(name));
          }};
}

Projects::Projects(Files& files, const Request& request)
    : files_(files), scripts_(request.scripts) {
  const std::string& chosen = request.project;
  none_.index = std::make_unique<validate::ProjectIndex>(files, nullptr);
  if (chosen.empty()) return;
  const bool is_folder = files.type(chosen) == FileType::Folder;
  chosen_ = &load(is_folder ? paths::join(chosen, read::kProjectFileName) : paths::normal(chosen));
}

ProjectState& Projects::load(const std::string& path) {
  const SourceFile& file = require_source(files_, path);
  ProjectState& project = by_file_[files_.identity(path)];
  if (project.config) return project;
  log("project {}", path);
  project.config = read::read_project(file, validate::project_fields());
  project.diagnostics = project.config->diagnostics;
  project.index = std::make_unique<validate::ProjectIndex>(files_, project.config.get());
  if (!project.config->lua_rules.empty()) load_house_rules(project);
  declare_script_functions(files_, scripts_, project);
  Reporter report(file, project.diagnostics);
  project.index->set_game(read::read_game(*project.config, project.story_environment(), report));
  return project;
}

/// The project file may give levels to its own rules, so it is read again once they are known.
void Projects::load_house_rules(ProjectState& project) {
  Diagnostics not_found;
  project.house_rules = scripts_.load_house_rules(
      find_scripts(files_, *project.index, project.config->lua_rules, not_found),
      project.script_faults);
  const std::span<const Rule* const> rules = project.house_rules->rules();
  const bool is_partial = !project.house_rules->is_complete() || !not_found.empty();
  project.config =
      read::read_project(*project.config->file, *validate::project_fields(rules, is_partial));
  project.diagnostics = project.config->diagnostics;
  append(project.diagnostics, not_found);
  project.index = std::make_unique<validate::ProjectIndex>(files_, project.config.get());
  project.index->set_house_rules(rules);
}

ProjectState& Projects::of_folder(const std::string& folder) {
  if (chosen_ != nullptr) return *chosen_;
  const std::string identity = files_.identity(folder);
  if (const auto known = by_folder_.find(identity); known != by_folder_.end())
    return *known->second;
  const std::string path = paths::join(folder, read::kProjectFileName);
  ProjectState* project = &none_;
  if (files_.type(path) == FileType::Regular) {
    project = &load(path);
  } else if (paths::parent(identity) != identity) {
    project = &of_folder(paths::parent(folder));
  }
  by_folder_[identity] = project;
  return *project;
}

std::vector<ProjectState*> Projects::all() {
  std::vector<ProjectState*> projects{&none_};
  for (auto& [path, project] : by_file_) projects.push_back(&project);
  return projects;
}

}  // namespace cine::driver
