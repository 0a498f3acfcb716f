#include "cli/pipeline/projects.hpp"

#include "cli/support/failure.hpp"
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
  std::error_code error;
  const SourceFile* file = files_.source(path, error);
  if (file == nullptr)
    throw Failure(Status::WrongCall, fmt::format("cannot read {}: {}", path, error.message()));
  Home& home = by_file_[files_.identity(path)];
  if (home.project) return home;
  log("project {}", path);
  home.project = read::read_project(*file, validate::project_fields());
  home.diagnostics = home.project->diagnostics;
  home.game = std::make_unique<validate::Game>(files_, home.project.get());
  return home;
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
