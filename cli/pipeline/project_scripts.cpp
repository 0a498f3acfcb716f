#include "cli/pipeline/project_scripts.hpp"

#include "cli/pipeline/inputs.hpp"
#include "cli/script/definitions.hpp"
#include "cli/support/failure.hpp"
#include "compiler/source/paths.hpp"
#include "compiler/source/spelling.hpp"
#include "validate/validate.hpp"

namespace cine::cli {

std::vector<const SourceFile*> find_scripts(Files& files, const validate::Game& game,
                                            std::span<const read::Written> patterns,
                                            Diagnostics& faults) {
  const read::Project& project = *game.project();
  Reporter report(*project.file, faults);
  std::map<std::string, const SourceFile*> found;
  for (const auto& [pattern, span] : patterns) {
    const bool is_folder = files.type(paths::join(project.folder, pattern)) == FileType::Folder;
    std::vector<std::string> fitting =
        game.files_matching(is_folder ? paths::join(pattern, "**/*.lua") : std::string(pattern));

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

void declare_script_functions(Files& files, Home& home) {
  if (!home.project->scripts) return;
  validate::Game& game = *home.game;
  const std::size_t faults_before = home.diagnostics.size();
  home.scripts = find_scripts(files, game, *home.project->scripts, home.diagnostics);
  game.declare(ir::Vocabulary::Functions);
  if (home.diagnostics.size() > faults_before) game.give_up_on(ir::Vocabulary::Functions);
  for (const SourceFile* script : home.scripts) {
    if (const std::optional<ScriptFault> fault = LuaSandbox().run(*script, true)) {
      report_fault(*fault, rules::kSyntax, home.script_faults);
      game.give_up_on(ir::Vocabulary::Functions);
      continue;
    }
    const Definitions definitions = find_definitions(script->text);
    for (const std::string_view name : definitions.globals)
      game.declare(ir::Vocabulary::Functions, name);
    for (const std::string_view name : definitions.local_functions)
      game.declare(ir::Vocabulary::LocalFunctions, name);
  }
}

}  // namespace cine::cli
