#include "cli/lsp/callees.hpp"

#include "cli/lsp/yarn_assets.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/unicode.hpp"
#include "validate/driver/read.hpp"

namespace cine::lsp {
namespace {

constexpr SymbolUse kDefinesAsset{{SymbolKind::Category::Asset}, true};
constexpr SymbolUse kDefinesEntry{{SymbolKind::Category::Entry}, true};

std::vector<std::string> paths_within_reach(Workspace& workspace, const std::string& caller) {
  std::vector<std::string> found;
  if (const driver::ProjectState& project = workspace.compilation().project_of(caller);
      project.config) {
    for (const SourceFile* file : project_files(workspace, project)) found.push_back(file->path);
  } else {
    const std::string folder = paths::parent(caller);
    std::error_code absent;
    for (const FolderEntry& entry : workspace.files().list(folder, absent)) {
      if (entry.type == FileType::Regular && syntax::syntax_of(entry.name))
        found.push_back(paths::join(folder, entry.name));
    }
  }
  std::erase(found, caller);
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

Mention id_of(const AnnotatedTree& asset) {
  const SourceFile& file = asset.file();
  if (const syntax::Node* id = top_level_scalar(asset, "id"))
    return {kDefinesAsset, compose(id->text), &file, text_span(file, *id)};
  return {kDefinesAsset, driver::default_id(file.path, asset.project()), &file};
}

Mentions entries_of(const AnnotatedTree& asset) {
  const SourceFile& file = asset.file();
  const syntax::Node* start = top_level_scalar(asset, "start");
  Mentions entries{
      {kDefinesEntry, "start", &file, start != nullptr ? text_span(file, *start) : Span{}}};
  for (const AnnotatedNode& element : asset.nodes()) {
    if (element.role == AnnotatedNode::Role::MapKey && element.in_field("entries"))
      entries.push_back(
          {kDefinesEntry, compose(element.node->text), &file, text_span(file, *element.node)});
  }
  return entries;
}

/// The Yarn assets that a file can play.
Mentions yarn_ids(Workspace& workspace, const std::string& caller) {
  Mentions ids;
  const driver::Compilation& compilation = workspace.compilation();
  for (const driver::Input& asset : compilation.yarn_assets()) {
    if (asset.project != &compilation.project_of(caller) ||
        &asset == yarn::asset_of(workspace, caller))
      continue;
    if (const SourceFile* file =
            workspace.files().source(asset.is_folder() ? asset.scripts.front() : asset.path))
      ids.push_back({kDefinesAsset, driver::default_id(asset), file});
  }
  return ids;
}

/// The titles of the Yarn asset that has this id in the caller's project.
Mentions titles_of(Workspace& workspace, const std::string& caller, std::string_view id) {
  Mentions titles;
  const driver::Compilation& compilation = workspace.compilation();
  for (const driver::Input& asset : compilation.yarn_assets()) {
    if (asset.project != &compilation.project_of(caller) || driver::default_id(asset) != id)
      continue;
    for (const yarn::Name& name : yarn::names_in(workspace, asset)) {
      if (name.kind == yarn::Name::Kind::Title && name.defines)
        titles.push_back({kDefinesEntry, std::string(name.text()), name.file, name.span});
    }
  }
  return titles;
}

}  // namespace

Mentions playable_assets(Workspace& workspace, const std::string& caller) {
  Mentions ids = yarn_ids(workspace, caller);
  for (const std::string& path : paths_within_reach(workspace, caller)) {
    if (const std::unique_ptr<AnnotatedTree> asset = annotate_if_playable(workspace, path))
      ids.push_back(id_of(*asset));
  }
  return ids;
}

std::optional<Callee> find_callee(Workspace& workspace, const std::string& caller,
                                  std::string_view name) {
  for (const Mention& id : yarn_ids(workspace, caller)) {
    if (id.name == name) return Callee{id, titles_of(workspace, caller, name)};
  }
  std::optional<Callee> by_path;
  for (const std::string& path : paths_within_reach(workspace, caller)) {
    const SourceFile* file = workspace.files().source(path);
    const bool has_that_path =
        driver::default_id(path, workspace.compilation().project_of(caller)) == name;
    if (file == nullptr || (!has_that_path && !may_mention(*file, name))) continue;
    const std::unique_ptr<AnnotatedTree> asset = annotate_if_playable(workspace, path);
    if (!asset || (!has_that_path && id_of(*asset).name != name)) continue;
    by_path = {id_of(*asset), entries_of(*asset)};
    if (by_path->id.name == name) break;
  }
  return by_path;
}

std::vector<Location> definitions_in_callee(Workspace& workspace, const std::string& caller,
                                            std::string_view name,
                                            std::optional<std::string_view> entry) {
  const std::optional<Callee> callee = find_callee(workspace, caller, name);
  if (!callee) return {};
  if (!entry) return {location_of(callee->id)};
  for (const Mention& each : callee->entries) {
    if (each.name == *entry) return {location_of(each)};
  }
  return {};
}

}  // namespace cine::lsp
