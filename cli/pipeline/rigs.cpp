#include "cli/pipeline/rigs.hpp"

#include "compiler/read/kinds.hpp"
#include "compiler/source/paths.hpp"
#include "compiler/syntax/parse.hpp"

namespace cine::cli {

bool is_rig_file(Files& files, const std::string& path) {
  const SourceFile* file = syntax::syntax_of(path) ? files.source(path) : nullptr;
  return file != nullptr && read::is_rig(*file);
}

std::vector<std::string> rigs_among(Files& files, std::span<const Input> inputs) {
  std::vector<std::string> rigs;
  for (const Input& input : inputs) {
    if (is_rig_file(files, input.path)) rigs.push_back(input.path);
  }
  return rigs;
}

std::vector<std::string> rigs_of_project(Files& files, const std::string& chosen,
                                         const std::string& path) {
  Projects projects(files, chosen);
  Home& home = projects.of_folder(paths::parent(path));
  if (!home.project) return {};
  return rigs_among(files, project_inputs(files, projects, home).files);
}

}  // namespace cine::cli
