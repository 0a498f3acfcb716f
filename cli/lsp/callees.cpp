#include "cli/lsp/callees.hpp"

#include "cli/lsp/names.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/unicode.hpp"
#include "validate/driver/read.hpp"

namespace cine::lsp {
namespace {

std::vector<std::string> paths_within_reach(Workspace& workspace, const AnnotatedTree& caller) {
  std::vector<std::string> found;
  if (caller.project().config) {
    for (const SourceFile* file : project_files(workspace, caller)) found.push_back(file->path);
  } else {
    const std::string folder = paths::parent(caller.file().path);
    std::error_code absent;
    for (const FolderEntry& entry : workspace.files().list(folder, absent)) {
      if (entry.type == FileType::Regular && syntax::syntax_of(entry.name))
        found.push_back(paths::join(folder, entry.name));
    }
  }
  std::erase(found, caller.file().path);
  return found;
}

std::unique_ptr<AnnotatedTree> annotate_if_playable(Workspace& workspace, const std::string& path) {
  using read::Kind;
  std::unique_ptr<AnnotatedTree> tree = workspace.annotate(path);
  const std::optional<Kind> kind = tree ? tree->kind() : std::nullopt;
  if (kind == Kind::Scene || kind == Kind::Cues || kind == Kind::Dialogue) return tree;
  return nullptr;
}

/// Null unless the asset has this field, with a scalar in it.
const syntax::Node* top_level_scalar(const AnnotatedTree& asset, std::string_view field) {
  const syntax::Node* value = asset.nodes().front().node->find(field);
  return value != nullptr && !value->is_container() && !value->is_null() ? value : nullptr;
}

}  // namespace

Mention id_of(const AnnotatedTree& asset) {
  const SourceFile& file = asset.file();
  const SymbolUse use{{SymbolKind::Category::Asset}, true};
  if (const syntax::Node* id = top_level_scalar(asset, "id"))
    return {use, compose(id->text), &file, text_span(file, *id)};
  return {use, driver::default_id(file.path, asset.project()), &file};
}

Mentions entries_of(const AnnotatedTree& asset) {
  const SourceFile& file = asset.file();
  const SymbolUse use{{SymbolKind::Category::Entry}, true};
  const syntax::Node* start = top_level_scalar(asset, "start");
  Mentions entries{{use, "start", &file, start != nullptr ? text_span(file, *start) : Span{}}};
  for (const AnnotatedNode& element : asset.nodes()) {
    if (element.role == AnnotatedNode::Role::MapKey && element.in_field("entries"))
      entries.push_back({use, compose(element.node->text), &file, text_span(file, *element.node)});
  }
  return entries;
}

Mentions playable_assets(Workspace& workspace, const AnnotatedTree& caller) {
  Mentions ids;
  for (const std::string& path : paths_within_reach(workspace, caller)) {
    if (const std::unique_ptr<AnnotatedTree> asset = annotate_if_playable(workspace, path))
      ids.push_back(id_of(*asset));
  }
  return ids;
}

std::unique_ptr<AnnotatedTree> find_callee(Workspace& workspace, const AnnotatedTree& caller,
                                           std::string_view name) {
  std::unique_ptr<AnnotatedTree> by_path;
  for (const std::string& path : paths_within_reach(workspace, caller)) {
    const SourceFile* file = workspace.files().source(path);
    const bool has_that_path = driver::default_id(path, caller.project()) == name;
    if (file == nullptr || (!has_that_path && !may_mention(*file, name))) continue;
    std::unique_ptr<AnnotatedTree> asset = annotate_if_playable(workspace, path);
    if (asset && id_of(*asset).name == name) return asset;
    if (asset && has_that_path) by_path = std::move(asset);
  }
  return by_path;
}

}  // namespace cine::lsp
