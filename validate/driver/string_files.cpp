#include "validate/driver/string_files.hpp"

#include "compiler/read/yarn/localisations.hpp"
#include "compiler/syntax/strings/string_table.hpp"
#include "compiler/syntax/yarn/parser.hpp"

namespace cine::driver {
namespace {

std::optional<StringsOwner> as_owner(Files& files, const SourceFile& project,
                                     const read::LanguageSettings& settings,
                                     const std::string& identity) {
  for (const read::LanguageSetting& language : settings.translations) {
    if (files.identity(paths::join(paths::parent(project.path), language.strings.text)) == identity)
      return StringsOwner{project.path, std::string(language.code.text)};
  }
  return {};
}

std::optional<StringsOwner> yarn_owner_in(Files& files, const std::string& folder,
                                          const std::string& identity) {
  std::error_code unreadable;
  for (const FolderEntry& entry : files.list(folder, unreadable)) {
    const SourceFile* project = syntax::yarn::is_project_path(entry.name)
                                    ? files.source(paths::join(folder, entry.name))
                                    : nullptr;
    if (project == nullptr) continue;
    Diagnostics reported_with_the_asset;
    Reporter report(*project, reported_with_the_asset);
    Arena strings;
    if (auto owner =
            as_owner(files, *project, read::yarn::read_localisations(report, strings), identity))
      return owner;
  }
  return {};
}

}  // namespace

std::optional<StringsOwner> find_strings_owner(Files& files, Projects& projects,
                                               const std::string& path) {
  if (!syntax::string_format_of(path)) return {};
  const std::string identity = files.identity(path);
  std::optional<StringsOwner> owner;
  if (const auto& config = projects.of_folder(paths::parent(path)).config)
    owner = as_owner(files, *config->file, config->languages, identity);
  for (std::string folder = path;
       !owner && files.identity(paths::parent(folder)) != files.identity(folder);) {
    folder = paths::parent(folder);
    owner = yarn_owner_in(files, folder, identity);
  }
  return owner;
}

}  // namespace cine::driver
