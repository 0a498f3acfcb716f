#include "validate/driver/project_scripts.hpp"

#include "compiler/base/failure.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "validate/driver/find.hpp"
#include "validate/rules/pipeline.hpp"

namespace cine::driver {

std::vector<const SourceFile*> find_scripts(Files& files, const validate::ProjectIndex& index,
                                            std::span<const read::Written> patterns,
                                            Diagnostics& faults) {
  const read::ProjectConfig& config = *index.config();
  Reporter report(*config.file, faults);
  std::map<std::string, const SourceFile*> found;
  for (const auto& [pattern, span] : patterns) {
    const bool is_folder = files.type(paths::join(config.folder, pattern)) == FileType::Folder;
    std::vector<std::string> fitting =
        index.files_matching(is_folder ? paths::join(pattern, "**/*.lua") : std::string(pattern));

    std::erase_if(fitting,
                  [](const std::string& path) { return !is_lua_file(path) || is_test_file(path); });
    if (fitting.empty())
      report.at(validate::missing_file_rule(), span, "no Lua script fits {}", quoted(pattern));
    for (const std::string& path : fitting) {
      std::error_code error;
      if (const SourceFile* file = files.source(path, error)) found[path] = file;
      if (error) report.at(validate::missing_file_rule(), span, "{}", cannot_read(path, error));
    }
  }
  std::vector<const SourceFile*> scripts;
  scripts.reserve(found.size());
  for (const auto& [path, file] : found) scripts.push_back(file);
  return scripts;
}

void declare_script_functions(Files& files, const ScriptEngine& engine, ProjectState& project) {
  if (!project.config->scripts) return;
  validate::ProjectIndex& index = *project.index;
  const std::size_t faults_before = project.diagnostics.size();
  project.scripts = find_scripts(files, index, *project.config->scripts, project.diagnostics);
  index.declare(ir::Vocabulary::Functions);
  if (project.diagnostics.size() > faults_before) index.mark_incomplete(ir::Vocabulary::Functions);
  for (const SourceFile* script : project.scripts) {
    const std::optional<ScriptDefinitions> definitions =
        engine.definitions_of(*script, project.script_faults);
    if (!definitions) {
      index.mark_incomplete(ir::Vocabulary::Functions);
      continue;
    }
    for (const std::string_view name : definitions->globals)
      index.declare(ir::Vocabulary::Functions, name);
    for (const std::string_view name : definitions->local_functions)
      index.declare(ir::Vocabulary::LocalFunctions, name);
  }
}

}  // namespace cine::driver
