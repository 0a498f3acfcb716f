#include "cli/lsp/names.hpp"

#include "cli/lsp/loose_scanner.hpp"
#include "cli/lua/definitions.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/read/parsed_files.hpp"

namespace cine::lsp {
namespace {

using ir::Vocabulary;
using Of = Sort::Of;
using FileTest = std::function<bool(const SourceFile&)>;
using Locations = std::vector<Location>;

Location location_of(const Mention& mention) {
  return {mention.file->path, mention.file, mention.span};
}

/// A quick test that spares parsing most files. Other than ASCII has several spellings.
bool may_mention(const SourceFile& file, std::string_view name) {
  return !is_ascii(name) || file.text.find(name) != kNowhere;
}

/// Visits the project file and those of the sketch's neighbours that pass the test.
void for_each_other(Workspace& workspace, const Sketch& own, const FileTest& test,
                    const std::function<void(const Sketch&)>& visit) {
  const driver::Compilation& compilation = workspace.compilation();
  std::vector<std::string> paths(compilation.paths().begin(), compilation.paths().end());
  if (own.project().config) paths.push_back(own.project().config->file->path);
  for (const std::string& path : paths) {
    const SourceFile* file = path != own.file().path ? workspace.files().source(path) : nullptr;
    if (file == nullptr || !test(*file) || &compilation.project_of(path) != &own.project())
      continue;
    if (const std::unique_ptr<Sketch> other = workspace.sketch(path)) visit(*other);
  }
}

void add_definitions(const Sketch& sketch, Sort sort, Mentions& found) {
  for (Mention& mention : mentions_in(sketch)) {
    if (mention.defines && sort.takes(mention.sort)) found.push_back(std::move(mention));
  }
}

void add_stage_marks(Workspace& workspace, const Sketch& sheet, Mentions& found) {
  for (const read::Stage* stage :
       workspace.compilation().stages().of_sheet(sheet.file(), sheet.project())) {
    for (const SourceFile* layer : stage->layers)
      add_definitions(Sketch(*layer, read::Kind::Stage, sheet.project()), {Of::Mark}, found);
  }
}

void add_functions(const driver::ProjectState& project, Sort sort, Mentions& found) {
  for (const SourceFile* script : project.scripts) {
    for (const std::string_view name : cli::find_definitions(script->text).globals) {
      const auto at = static_cast<std::size_t>(name.data() - script->text.data());
      found.push_back({{sort, true}, std::string(name), script, Span::of(at, at + name.size())});
    }
  }
}

/// The definitions that a sketch can see, the nearest first. Those of other names than `name`, if
/// that is given, may be left out.
Mentions definitions_in_sight(Workspace& workspace, const Sketch& sketch, Sort sort,
                              std::string_view name = {}) {
  Mentions found;
  add_definitions(sketch, sort, found);
  if (!sort.is_shared()) return found;
  const driver::ProjectState& project = sketch.project();
  if (sort.takes({Of::Mark}) && sketch.kind() == read::Kind::Cues)
    add_stage_marks(workspace, sketch, found);
  if (sort.vocabulary == Vocabulary::Functions) add_functions(project, sort, found);
  const auto may_define = [&](const SourceFile& file) {
    if (project.config && &file == project.config->file) return true;
    if (sort.vocabulary == Vocabulary::Cameras)
      return read::may_be_rig(file) && read::parse_file(file).kind == read::Kind::Rig;
    return sort.vocabulary == Vocabulary::Flags && may_mention(file, name) &&
           (may_mention(file, "key") || may_mention(file, "sets"));
  };
  for_each_other(workspace, sketch, may_define,
                 [&](const Sketch& other) { add_definitions(other, sort, found); });
  return found;
}

/// The files that a path names, or that give a vocabulary this name.
std::vector<std::string> files_named(Workspace& workspace, const Sketch& sketch,
                                     const Mention& mention) {
  const read::ProjectConfig* config = sketch.project().config.get();
  const Vocabulary vocabulary = mention.sort.vocabulary;
  std::vector<std::string> found;
  if (config != nullptr && config->names.contains(vocabulary)) {
    for (const read::Written& pattern : config->names.at(vocabulary).patterns) {
      for (std::string& path : sketch.project().index->files_matching(pattern.text)) {
        if (paths::without_extension(paths::file_name(path)) == mention.name)
          found.push_back(std::move(path));
      }
    }
  }
  if (vocabulary != Vocabulary::Files && vocabulary != Vocabulary::Tracks) return found;
  for (const std::string& folder : search_folders(sketch, vocabulary)) {
    std::string path = paths::join(folder, paths::with_forward_slashes(mention.name));
    if (workspace.files().type(path) == FileType::Regular) return {std::move(path)};
  }
  return {};
}

bool may_be_same(const Mention& left, const Mention& right) {
  return left.name == right.name &&
         (left.sort == right.sort || left.sort.takes(right.sort) || right.sort.takes(left.sort));
}

/// The game's names are the same everywhere; others only if they lead to the same definition.
void add_references(Workspace& workspace, const Sketch& sketch, const Mention& wanted,
                    const Locations& definitions, Locations& found) {
  std::map<Of, bool> is_same_by_sort;
  for (const Mention& mention : mentions_in(sketch)) {
    if (mention.defines || !may_be_same(mention, wanted)) continue;
    const auto [is_same, is_new] = is_same_by_sort.try_emplace(mention.sort.of, true);
    if (is_new && mention.sort.of != Of::ProjectIndex && mention.file != wanted.file) {
      const Locations own = find_definitions(workspace, sketch, mention);
      is_same->second = std::ranges::find_first_of(own, definitions) != own.end() ||
                        mention.sort.of == Of::CueKind;
    }
    if (is_same->second) found.push_back(location_of(mention));
  }
}

}  // namespace

std::vector<std::string> search_folders(const Sketch& sketch, Vocabulary vocabulary) {
  const read::ProjectConfig* config = sketch.project().config.get();
  const bool has_assets = config != nullptr && config->assets;
  if (vocabulary == Vocabulary::Tracks || !has_assets)
    return read::track_folders(sketch.file().path, config);
  std::vector<std::string> folders;
  for (const read::Written& root : *config->assets)
    folders.push_back(paths::join(config->folder, root.text));
  return folders;
}

std::optional<Mention> mention_at(const Sketch& sketch, std::size_t offset) {
  const Part* part = sketch.part_at(offset);
  if (part == nullptr || !part->is_scalar()) return {};
  const Span span = is_condition(sketch, *part) ? Span::of(offset, offset) : part->span;
  for (Mention& mention : mentions_in(sketch)) {
    if (mention.span.begin <= span.end && span.begin <= mention.span.end) return std::move(mention);
  }
  return {};
}

Locations find_definitions(Workspace& workspace, const Sketch& sketch, const Mention& mention) {
  if (mention.defines && mention.sort.of != Of::ProjectIndex) return {location_of(mention)};
  Mentions named = definitions_in_sight(workspace, sketch, mention.sort, mention.name);
  std::erase_if(named, [&](const Mention& other) { return other.name != mention.name; });
  Locations found;
  for (const Mention& definition : named) {
    // A member hides a mark of the same name.
    const bool is_hidden = definition.sort.of == Of::Mark &&
                           std::ranges::count(named, Sort{Of::Member}, &Mention::sort) > 0;
    if (!is_hidden) found.push_back(location_of(definition));
  }
  for (std::string& path : files_named(workspace, sketch, mention))
    found.push_back({std::move(path)});
  return found;
}

Locations find_references(Workspace& workspace, const Sketch& sketch, const Mention& mention,
                          bool with_definitions) {
  const Locations definitions = find_definitions(workspace, sketch, mention);
  Locations found = with_definitions ? definitions : Locations{};
  const auto search = [&](const Sketch& other) {
    add_references(workspace, other, mention, definitions, found);
  };
  search(sketch);
  if (mention.sort.is_shared()) {
    const auto test = [&](const SourceFile& file) { return may_mention(file, mention.name); };
    for_each_other(workspace, sketch, test, search);
  }
  std::ranges::sort(found, {}, [](const Location& at) { return std::tie(at.path, at.span.begin); });
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

std::map<std::string, Sort> known_names(Workspace& workspace, const Sketch& sketch, Sort sort) {
  std::map<std::string, Sort> names;
  for (const Mention& definition : definitions_in_sight(workspace, sketch, sort))
    names.try_emplace(definition.name, definition.sort);
  if (sort.of != Of::ProjectIndex && sort.of != Of::Subject) return names;
  if (const validate::Names* declared = sketch.project().index->names(sort.vocabulary)) {
    for (const std::string_view name : declared->all()) names.emplace(name, sort);
    return names;
  }
  for (const Mention& mention : mentions_in(sketch)) {
    if (mention.sort == sort && mention.name.find(kCaret) == kNowhere)
      names.try_emplace(mention.name, sort);
  }
  return names;
}

}  // namespace cine::lsp
