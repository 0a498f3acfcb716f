#include "validate/driver/rigs.hpp"

#include "compiler/base/paths.hpp"
#include "compiler/read/kinds.hpp"
#include "compiler/syntax/parse.hpp"

namespace cine::driver {

bool is_rig_file(Files& files, read::ParsedFiles& parsed, const std::string& path) {
  const SourceFile* file = syntax::syntax_of(path) ? files.source(path) : nullptr;
  return file != nullptr && read::may_be_rig(*file) && parsed.kind_of(*file) == read::Kind::Rig;
}

bool is_rig_file(Files& files, const std::string& path) {
  read::ParsedFiles parsed;
  return is_rig_file(files, parsed, path);
}

std::vector<std::string> rigs_among(Files& files, std::span<const Input> inputs) {
  std::vector<std::string> rigs;
  for (const Input& input : inputs) {
    if (is_rig_file(files, input.path)) rigs.push_back(input.path);
  }
  return rigs;
}

std::vector<std::string> rigs_of_project(Files& files, const Request& request,
                                         const std::string& path) {
  Projects projects(files, request);
  ProjectState& project = projects.of_folder(paths::parent(path));
  if (!project.config) return {};
  return rigs_among(files, project_inputs(files, projects, project).files);
}

}  // namespace cine::driver
