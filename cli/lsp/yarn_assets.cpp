#include "cli/lsp/yarn_assets.hpp"

#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/read/yarn/directions.hpp"
#include "validate/driver/read.hpp"

namespace cine::lsp::yarn {
namespace {

void add_listed_conversations(const read::ProjectConfig& config, std::string_view id,
                              std::string_view title, std::vector<Location>& found) {
  if (!config.conversations) return;
  for (const read::WrittenGameRule& rule : *config.conversations) {
    const std::size_t at = config.file->spelling(rule.name.span).rfind(title);
    if (at == kNowhere ||
        (rule.name.text != title && rule.name.text != fmt::format("{}#{}", id, title)))
      continue;
    const std::size_t begin = rule.name.span.begin + at;
    found.push_back({config.file->path, config.file, Span::of(begin, begin + title.size())});
  }
}

void add_cutscene_entries(std::span<const Name> names, std::string_view id, std::string_view title,
                          std::vector<Location>& found) {
  for (std::size_t index = 1; index < names.size(); ++index) {
    const Name& name = names[index];
    if (name.owner == "cutscene" && name.position == 1 && name.text() == title &&
        names[index - 1].text() == id)
      found.push_back(location_of(name));
  }
}

}  // namespace

const driver::Input* asset_of(Workspace& workspace, const std::string& script) {
  for (const driver::Input& asset : workspace.compilation().yarn_assets()) {
    if (std::ranges::count(asset.scripts, script) > 0) return &asset;
  }
  return nullptr;
}

std::vector<Name> names_in(Workspace& workspace, const driver::Input& asset,
                           std::string_view text) {
  std::vector<Name> names;
  for (const std::string& path : asset.scripts) {
    const SourceFile* file = workspace.files().source(path);
    if (file != nullptr && may_mention(*file, text))
      std::ranges::copy(ParsedScript(*file).names, std::back_inserter(names));
  }
  return names;
}

ir::Vocabulary vocabulary_of(const driver::ProjectState& project, std::string_view command,
                             std::size_t position) {
  for (const read::yarn::Direction& direction : read::yarn::directions()) {
    if (direction.command == command && direction.field(position) != nullptr)
      return direction.field(position)->type->vocabulary;
  }
  if (!project.config || !project.config->declarations.commands) return ir::Vocabulary::None;
  const ir::Signatures& commands = *project.config->declarations.commands;
  const auto found = commands.find(command);
  const ir::Parameter* parameter =
      found != commands.end() ? found->second.parameter_at(position) : nullptr;
  return parameter != nullptr ? parameter->vocabulary : ir::Vocabulary::None;
}

std::optional<Mention> as_shared(const driver::ProjectState& project, const Name& name) {
  using Category = SymbolKind::Category;
  Mention mention{{}, compose(name.text()), name.file, name.span};
  const ir::Declarations* declared = project.config ? &project.config->declarations : nullptr;
  if (name.kind == Name::Kind::Argument) {
    const ir::Vocabulary vocabulary = vocabulary_of(project, name.owner, name.position);
    if (vocabulary != ir::Vocabulary::None) mention.kind = {Category::Vocabulary, vocabulary};
    if (name.owner == "cutscene" && name.position == 0) mention.kind = {Category::Asset};
  } else if (declared != nullptr && name.kind == Name::Kind::Variable &&
             declared->variables.contains(mention.name)) {
    mention.kind = {Category::Variable};
  } else if (declared != nullptr && name.kind == Name::Kind::Function &&
             declared->functions.contains(mention.name)) {
    mention.kind = {Category::Function};
  }
  return mention.kind ? std::optional(mention) : std::nullopt;
}

std::vector<Location> shared_mentions(Workspace& workspace, const driver::ProjectState& project,
                                      const Mention& mention) {
  std::vector<Location> found;
  for (const driver::Input& asset : workspace.compilation().yarn_assets()) {
    if (asset.project != &project) continue;
    for (const Name& name : names_in(workspace, asset, mention.name)) {
      const std::optional<Mention> shared = as_shared(project, name);
      if (shared && shared->kind == mention.kind && shared->name == mention.name)
        found.push_back(location_of(name));
    }
  }
  return found;
}

std::vector<Location> outside_mentions(Workspace& workspace, const driver::Input& asset,
                                       std::string_view title) {
  std::vector<Location> found;
  const std::string id = driver::default_id(asset);
  if (asset.project->config) add_listed_conversations(*asset.project->config, id, title, found);
  for (const driver::Input& other : workspace.compilation().yarn_assets()) {
    if (other.project == asset.project && &other != &asset)
      add_cutscene_entries(names_in(workspace, other, title), id, title, found);
  }
  for (const SourceFile* file : project_files(workspace, *asset.project)) {
    const std::unique_ptr<AnnotatedTree> tree =
        may_mention(*file, title) ? workspace.annotate(file->path) : nullptr;
    for (const Mention& mention : tree ? mentions_in(*tree) : Mentions{}) {
      if (mention.kind.category == SymbolKind::Category::Entry && mention.asset == id &&
          mention.name == title)
        found.push_back({file->path, file, mention.span});
    }
  }
  return found;
}

}  // namespace cine::lsp::yarn
