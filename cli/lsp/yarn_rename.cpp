#include "cli/lsp/yarn_rename.hpp"

#include "cli/lsp/rename.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/read/yarn/built_ins.hpp"
#include "compiler/syntax/yarn/cursor.hpp"

namespace cine::lsp::yarn {
namespace {

void require_identifier(std::string_view name) {
  if (!syntax::yarn::is_identifier(name) || name == "true" || name == "false" || name == "not")
    refuse_rename(
        fmt::format("{} is not a name in Yarn, which has only letters, digits and `_`, and begins "
                    "with no digit",
                    quoted(name)));
}

/// In a script that does not parse, a mention may not be found.
void require_parsed_scripts(Workspace& workspace, const driver::Input& asset,
                            std::string_view name) {
  for (const std::string& path : asset.scripts) {
    const SourceFile* file = workspace.files().source(path);
    if (file != nullptr && may_mention(*file, name) && ParsedScript(*file).script.has_errors)
      refuse_unparsed(paths::file_name(path), name);
  }
}

void require_unused(Workspace& workspace, const driver::Input& asset, const Name& renamed,
                    std::string_view new_name) {
  for (const Name& other : names_in(workspace, asset, new_name)) {
    if (other.kind == renamed.kind && other.text() == new_name)
      refuse_rename(fmt::format("{} uses the name {} already",
                                quoted(paths::file_name(other.file->path)), quoted(new_name)));
  }
}

void require_title_is_never_computed(Workspace& workspace, const driver::Input& asset,
                                     std::string_view title) {
  bool computes_titles = false;
  const SourceFile* spelt_in = nullptr;
  for (const std::string& path : asset.scripts) {
    const SourceFile* file = workspace.files().source(path);
    if (file == nullptr) continue;
    const ParsedScript parsed(*file);
    computes_titles = computes_titles || parsed.computes_titles;
    const auto may_spell_it = [&](const Name& name) {
      return name.kind == Name::Kind::Text &&
             (title.starts_with(name.text()) || title.ends_with(name.text()));
    };
    if (std::ranges::any_of(parsed.names, may_spell_it)) spelt_in = file;
  }
  if (computes_titles && spelt_in != nullptr)
    refuse_rename(fmt::format("a text in {} may be used to compute this title; rename it by hand",
                              quoted(paths::file_name(spelt_in->path))));
}

/// `.Case` could be of any enumeration that has such a case.
void require_unambiguous_case(Workspace& workspace, const driver::Input& asset,
                              const Name& renamed) {
  std::size_t definitions = 0;
  bool is_written_bare = false;
  for (const Name& name : names_in(workspace, asset, renamed.text())) {
    if (name.kind != Name::Kind::Case || name.text() != renamed.text()) continue;
    definitions += name.defines ? 1 : 0;
    is_written_bare = is_written_bare || name.owner.empty();
  }
  if (definitions > 1 && is_written_bare)
    refuse_rename(
        fmt::format("several enumerations have the case {}; first name the enumeration at each use",
                    quoted(renamed.text())));
}

}  // namespace

void require_own_rename(Workspace& workspace, const driver::Input& asset, const Name& name,
                        std::string_view new_name) {
  require_identifier(new_name);
  require_parsed_scripts(workspace, asset, name.text());
  require_unused(workspace, asset, name, new_name);
  const read::ProjectConfig* config = asset.project->config.get();
  if (name.kind == Name::Kind::Variable && config != nullptr &&
      config->declarations.variables.contains(new_name))
    refuse_rename(fmt::format("cine.yaml declares a variable named {} already", quoted(new_name)));
  if (name.kind == Name::Kind::Title)
    require_title_is_never_computed(workspace, asset, name.text());
  if (name.kind == Name::Kind::Case) require_unambiguous_case(workspace, asset, name);
}

void require_shared_rename(Workspace& workspace, const driver::ProjectState& project,
                           const Mention& mention, std::string_view new_name) {
  const bool is_function = mention.kind.category == SymbolKind::Category::Function;
  for (const driver::Input& asset : workspace.compilation().yarn_assets()) {
    if (asset.project != &project) continue;
    require_parsed_scripts(workspace, asset, mention.name);
    require_unused(workspace, asset, {is_function ? Name::Kind::Function : Name::Kind::Variable},
                   new_name);
  }
  if (shared_mentions(workspace, project, mention).empty()) return;
  require_identifier(new_name);
  if (is_function && read::yarn::find_built_in(new_name) != nullptr)
    refuse_rename(fmt::format("{} is one of Yarn's own functions", quoted(new_name)));
}

}  // namespace cine::lsp::yarn
