#include "cli/lsp/names.hpp"

#include "cli/lsp/callees.hpp"
#include "cli/lsp/tolerant_scanner.hpp"
#include "cli/lsp/yarn_assets.hpp"
#include "cli/lua/definitions.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/read/parsed_files.hpp"

namespace cine::lsp {
namespace {

using ir::Vocabulary;
using Category = SymbolKind::Category;
using FileTest = std::function<bool(const SourceFile&)>;
using Locations = std::vector<Location>;

/// Visits the project file and the project's other files, where they pass the test.
void for_each_other(Workspace& workspace, const AnnotatedTree& own, const FileTest& test,
                    const std::function<void(const AnnotatedTree&)>& visit) {
  for (const SourceFile* file : project_files(workspace, own.project())) {
    if (file->path == own.file().path || !test(*file)) continue;
    if (const std::unique_ptr<AnnotatedTree> other = workspace.annotate(file->path)) visit(*other);
  }
}

void add_definitions(const AnnotatedTree& tree, SymbolKind kind, Mentions& found) {
  for (Mention& mention : mentions_in(tree)) {
    if (mention.defines && kind.can_refer_to(mention.kind)) found.push_back(std::move(mention));
  }
}

void add_stage_marks(Workspace& workspace, const AnnotatedTree& sheet, Mentions& found) {
  for (const read::Stage* stage :
       workspace.compilation().stages().of_sheet(sheet.file(), sheet.project())) {
    for (const SourceFile* layer : stage->layers)
      add_definitions(AnnotatedTree(*layer, read::Kind::Stage, sheet.project()), {Category::Mark},
                      found);
  }
}

void add_functions(const driver::ProjectState& project, SymbolKind kind, Mentions& found) {
  for (const SourceFile* script : project.scripts) {
    for (const std::string_view name : cli::find_definitions(script->text).globals) {
      const auto at = static_cast<std::size_t>(name.data() - script->text.data());
      found.push_back({{kind, true}, std::string(name), script, Span::of(at, at + name.size())});
    }
  }
}

/// The definitions that a file can see, the nearest first. If `name` is given, definitions of
/// other names may be left out.
Mentions visible_definitions(Workspace& workspace, const AnnotatedTree& tree, SymbolKind kind,
                             std::string_view name = {}) {
  if (kind.category == Category::Asset) return playable_assets(workspace, tree.file().path);
  Mentions found;
  add_definitions(tree, kind, found);
  if (!kind.is_shared()) return found;
  const driver::ProjectState& project = tree.project();
  if (kind.can_refer_to({Category::Mark}) && tree.kind() == read::Kind::Cues)
    add_stage_marks(workspace, tree, found);
  if (kind.vocabulary == Vocabulary::Functions) add_functions(project, kind, found);
  const auto may_define = [&](const SourceFile& file) {
    if (project.config && &file == project.config->file) return true;
    if (kind.vocabulary == Vocabulary::Cameras)
      return read::may_be_rig(file) && read::parse_file(file).kind == read::Kind::Rig;
    return kind.vocabulary == Vocabulary::Flags && may_mention(file, name) &&
           (may_mention(file, "key") || may_mention(file, "sets"));
  };
  for_each_other(workspace, tree, may_define,
                 [&](const AnnotatedTree& other) { add_definitions(other, kind, found); });
  return found;
}

/// The files that a path names, or that give a vocabulary this name.
std::vector<std::string> files_named(Workspace& workspace, const AnnotatedTree& tree,
                                     const Mention& mention) {
  const read::ProjectConfig* config = tree.project().config.get();
  const Vocabulary vocabulary = mention.kind.vocabulary;
  std::vector<std::string> found;
  if (config != nullptr && config->names.contains(vocabulary)) {
    for (const read::Written& pattern : config->names.at(vocabulary).patterns) {
      for (std::string& path : tree.project().index->files_matching(pattern.text)) {
        if (paths::without_extension(paths::file_name(path)) == mention.name)
          found.push_back(std::move(path));
      }
    }
  }
  if (vocabulary != Vocabulary::Files && vocabulary != Vocabulary::Tracks) return found;
  for (const std::string& folder : search_folders(tree, vocabulary)) {
    std::string path = paths::join(folder, paths::with_forward_slashes(mention.name));
    if (workspace.files().type(path) == FileType::Regular) return {std::move(path)};
  }
  return {};
}

bool may_be_same(const Mention& left, const Mention& right) {
  return left.name == right.name && left.asset == right.asset &&
         (left.kind == right.kind || left.kind.can_refer_to(right.kind) ||
          right.kind.can_refer_to(left.kind));
}

bool means_the_same_in_every_file(Category category) {
  return category == Category::Vocabulary || category == Category::CueKind ||
         category == Category::Variable || category == Category::Function;
}

/// A name that may mean something else in another file must lead to the same definition.
void add_references(Workspace& workspace, const AnnotatedTree& tree, const Mention& wanted,
                    const Locations& definitions, Locations& found) {
  std::map<Category, bool> is_same_by_kind;
  for (const Mention& mention : mentions_in(tree)) {
    if (mention.defines || !may_be_same(mention, wanted)) continue;
    const auto [is_same, is_new] = is_same_by_kind.try_emplace(mention.kind.category, true);
    if (is_new && !means_the_same_in_every_file(mention.kind.category) &&
        mention.file != wanted.file) {
      const Locations own = find_definitions(workspace, tree, mention);
      is_same->second = std::ranges::find_first_of(own, definitions) != own.end();
    }
    if (is_same->second) found.push_back(location_of(mention));
  }
}

}  // namespace

std::vector<std::string> search_folders(const AnnotatedTree& tree, Vocabulary vocabulary) {
  const read::ProjectConfig* config = tree.project().config.get();
  const bool has_assets = config != nullptr && config->assets;
  if (vocabulary == Vocabulary::Tracks || !has_assets)
    return read::track_folders(tree.file().path, config);
  std::vector<std::string> folders;
  for (const read::Written& root : *config->assets)
    folders.push_back(paths::join(config->folder, root.text));
  return folders;
}

std::vector<const SourceFile*> project_files(Workspace& workspace,
                                             const driver::ProjectState& project) {
  const driver::Compilation& compilation = workspace.compilation();
  std::vector<const SourceFile*> files;
  for (const std::string& path : compilation.paths()) {
    const SourceFile* file = workspace.files().source(path);
    if (file != nullptr && &compilation.project_of(path) == &project) files.push_back(file);
  }
  if (project.config) files.push_back(project.config->file);
  return files;
}

std::optional<Mention> mention_at(const AnnotatedTree& tree, std::size_t offset) {
  const AnnotatedNode* element = tree.node_at(offset);
  if (element == nullptr || !element->is_scalar()) return {};
  const Mentions mentions = mentions_in(tree);
  const auto first_touching = [&](Span span) -> std::optional<Mention> {
    const auto found = std::ranges::find_if(mentions, [&](const Mention& mention) {
      return mention.span.begin <= span.end && span.begin <= mention.span.end;
    });
    return found != mentions.end() ? std::optional(*found) : std::nullopt;
  };
  std::optional<Mention> mention = first_touching(Span::of(offset, offset));
  // On its quotes, a scalar that is one name still counts.
  if (!mention && symbol_use_of(tree, *element).kind) return first_touching(element->span);
  return mention;
}

Locations find_definitions(Workspace& workspace, const AnnotatedTree& tree,
                           const Mention& mention) {
  if (mention.defines && mention.kind.category != Category::Vocabulary)
    return {location_of(mention)};
  if (mention.kind.category == Category::Asset)
    return definitions_in_callee(workspace, tree.file().path, mention.name);
  if (mention.kind.category == Category::Entry)
    return definitions_in_callee(workspace, tree.file().path, mention.asset, mention.name);
  Mentions named = visible_definitions(workspace, tree, mention.kind, mention.name);
  std::erase_if(named, [&](const Mention& other) { return other.name != mention.name; });
  Locations found;
  for (const Mention& definition : named) {
    // A member hides a mark of the same name.
    const bool is_hidden =
        definition.kind.category == Category::Mark &&
        std::ranges::count(named, SymbolKind{Category::Member}, &Mention::kind) > 0;
    if (!is_hidden) found.push_back(location_of(definition));
  }
  for (std::string& path : files_named(workspace, tree, mention))
    found.push_back({std::move(path)});
  return found;
}

Locations find_references(Workspace& workspace, const AnnotatedTree& tree, const Mention& mention,
                          bool with_definitions) {
  const Locations definitions = find_definitions(workspace, tree, mention);
  Locations found = with_definitions ? definitions : Locations{};
  const auto search = [&](const AnnotatedTree& other) {
    add_references(workspace, other, mention, definitions, found);
  };
  search(tree);
  if (mention.kind.is_shared()) {
    const auto test = [&](const SourceFile& file) { return may_mention(file, mention.name); };
    for_each_other(workspace, tree, test, search);
    std::ranges::copy(yarn::shared_mentions(workspace, tree.project(), mention),
                      std::back_inserter(found));
  }
  std::ranges::sort(found, {}, [](const Location& at) { return std::tie(at.path, at.span.begin); });
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

std::map<std::string, SymbolKind> known_names(Workspace& workspace, const AnnotatedTree& tree,
                                              SymbolKind kind) {
  std::map<std::string, SymbolKind> names;
  for (const Mention& definition : visible_definitions(workspace, tree, kind))
    names.try_emplace(definition.name, definition.kind);
  if (kind.category != Category::Vocabulary && kind.category != Category::Subject) return names;
  if (const validate::DeclaredNames* declared = tree.project().index->names(kind.vocabulary)) {
    for (const std::string_view name : declared->all()) names.emplace(name, kind);
    return names;
  }
  for (const Mention& mention : mentions_in(tree)) {
    if (mention.kind == kind && mention.name.find(kCaret) == kNowhere)
      names.try_emplace(mention.name, kind);
  }
  return names;
}

}  // namespace cine::lsp
