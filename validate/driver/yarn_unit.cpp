#include "validate/driver/yarn_unit.hpp"

#include "compiler/base/failure.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/read/yarn/definitions.hpp"
#include "compiler/read/yarn/inference.hpp"
#include "compiler/read/yarn/reader.hpp"
#include "compiler/syntax/yarn/parser.hpp"
#include "validate/driver/read.hpp"
#include "validate/driver/yarn_inputs.hpp"
#include "validate/rules/pipeline.hpp"

namespace cine::driver {
namespace {

/// Gives a unit one text that has its project file, if any, and all its scripts. Returns false,
/// having noted why, if that cannot be done.
bool load_scripts(Unit& unit, Files& files) {
  constexpr std::size_t kMostBytes = std::size_t{1} << 30U;
  std::vector<std::string> paths = unit.input.scripts;
  if (syntax::yarn::is_project_path(unit.input.path)) paths.insert(paths.begin(), unit.input.path);
  std::vector<const SourceFile*> parts;
  std::size_t bytes = 0;
  for (const std::string& path : paths) {
    std::error_code error;
    if (parts.emplace_back(files.source(path, error)) == nullptr) {
      unit.unreadable = cannot_read(path, error);
      return false;
    }
    unit.file = parts.front();
    bytes += parts.back()->text.size();
    if (bytes <= kMostBytes) continue;
    Reporter(*unit.file, unit.diagnostics)
        .at(rules::kLimit, Span{}, "the scripts of one asset may have at most 1 GiB");
    return false;
  }
  if (unit.input.scripts == std::vector{unit.input.path}) return true;
  unit.joined = std::make_shared<SourceFile>(SourceFile::join(unit.input.path, parts));
  unit.file = unit.joined.get();
  return true;
}

/// Yarn Spinner accepts scripts with no nodes, but there is nothing to play in them.
void drop_if_empty(Unit& unit) {
  if (unit.asset->entries.size() > 0) return;
  unit.asset.reset();
  if (has_errors(unit.diagnostics)) return;
  unit.role = Unit::Role::Other;
  const bool is_project = syntax::yarn::is_project_path(unit.input.path);
  Reporter(*unit.file, unit.diagnostics)
      .at(rules::kUnknownDocument, Span{}, "{}",
          is_project ? "this project selects no script that has a node"
                     : "this script has no nodes")
      .as(Severity::Warning)
      .adjustable()
      .help("{}", is_project ? "its `sourceFiles` are patterns from its own folder"
                             : "a node begins with `title: Name` and `---`, and ends with `===`");
}

/// A script that is named is read alone, so it may lack what those beside it have.
void explain_missing_siblings(Unit& unit, Files& files) {
  if (!unit.input.is_named || unit.joined) return;
  const auto fault = std::ranges::find_if(unit.diagnostics, [](const Diagnostic& each) {
    return each.rule == &rules::kUnknownTarget || read::yarn::is_about_an_unknown_type(each);
  });
  if (fault == unit.diagnostics.end() || scripts_in(files, unit.input.folder()).size() < 2) return;
  fault->help += fmt::format(
      "{}to read the scripts beside this one too, name their folder or add a `.yarnproject`",
      fault->help.empty() ? "" : "; ");
}

}  // namespace

read::yarn::Definitions read_yarn_definitions(const Input& asset, Files& files,
                                              Diagnostics& diagnostics) {
  read::yarn::Definitions definitions;
  const SourceFile* project =
      syntax::yarn::is_project_path(asset.path) ? files.source(asset.path) : nullptr;
  if (project == nullptr) return definitions;
  Reporter report(*project, diagnostics);
  for (const read::yarn::FilePattern& pattern : read::yarn::read_project_file(report).definitions) {
    const std::vector<std::string> found = files_fitting(files, pattern, asset.folder());
    if (found.empty() && pattern.fixed_part() == pattern.text)
      report
          .at(validate::missing_file_rule(), pattern.span, "there is no file {}",
              quoted(pattern.text))
          .as(Severity::Warning)
          .adjustable()
          .help("until there is, the commands that it defines are not checked");
    for (const std::string& path : found) {
      const SourceFile* file = paths::extension(path) == ".json" ? files.source(path) : nullptr;
      if (file == nullptr) continue;
      Reporter of_definitions(*file, diagnostics);
      read::yarn::read_definitions(of_definitions, definitions);
    }
  }
  return definitions;
}

void read_yarn_unit(Unit& unit, Files& files, std::optional<ir::Saliency> saliency) {
  unit.role = Unit::Role::Other;
  if (!load_scripts(unit, files)) return;
  unit.role = Unit::Role::Asset;
  const read::yarn::Definitions definitions =
      read_yarn_definitions(unit.input, files, unit.diagnostics);
  read::yarn::Environment environment{.definitions = &definitions};
  if (const read::ProjectConfig* config = unit.input.project->config.get())
    environment = {&config->declarations, &definitions, config->saliency, config->has_rich_text};
  environment.language = unit.languages->declared_code;
  environment.saliency = saliency.value_or(environment.saliency);
  unit.asset =
      read::yarn::read_scripts(*unit.file, default_id(unit.input), environment, unit.diagnostics);
  drop_if_empty(unit);
  explain_missing_siblings(unit, files);
}

}  // namespace cine::driver
