#include "validate/driver/asset_directory.hpp"

#include <utility>

#include "compiler/base/paths.hpp"
#include "validate/driver/read.hpp"
#include "validate/driver/yarn_inputs.hpp"

namespace cine::driver {

AssetDirectory::AssetDirectory(Files& files, Projects& projects, std::span<Unit> units,
                               std::span<const Input> others, std::deque<Unit>& dependencies,
                               std::function<void(Unit&)> read)
    : files_(files), projects_(projects), dependencies_(dependencies), read_(std::move(read)) {
  for (Unit& unit : units) add(unit);
  for (Unit& unit : dependencies) add(unit);
  for (const Input& other : others) namespace_of(other).unread.emplace(default_id(other), other);
}

AssetDirectory::Namespace& AssetDirectory::namespace_of(const Input& input) {
  const std::string folder = input.project->config ? "" : files_.identity(input.folder());
  return namespaces_[{input.project, folder}];
}

void AssetDirectory::list_folder(const Input& caller, Namespace& names) {
  if (caller.project->config || std::exchange(names.is_listed, true)) return;
  std::vector<Input> inputs;
  std::error_code ignored;
  for (const FolderEntry& entry : files_.list(caller.folder(), ignored)) {
    if (entry.type == FileType::Regular && has_source_extension(entry.name))
      inputs.push_back(
          {.path = paths::join(caller.folder(), entry.name), .project = caller.project});
  }
  group_yarn_inputs(files_, projects_, inputs, NamedScript::Alone);
  for (const Input& input : inputs) {
    const std::string id = default_id(input);
    if (!names.by_path.contains(id)) names.unread.emplace(id, input);
  }
}

void AssetDirectory::add(Unit& unit) {
  if (unit.role != Unit::Role::Asset) return;
  Namespace& names = namespace_of(unit.input);
  names.by_path.emplace(default_id(unit.input), &unit);
  if (unit.asset) names.by_id.emplace(unit.asset->id, &unit);
}

void AssetDirectory::read_file(Input input) {
  Unit& unit = dependencies_.emplace_back(Unit{.input = std::move(input)});
  read_(unit);
  add(unit);
}

void AssetDirectory::read_those_that_mention(Namespace& names, std::string_view text) {
  std::erase_if(names.unread, [&](const auto& unread) {
    // The id of a Yarn asset is always that of its path.
    const SourceFile* file = unread.second.is_yarn() ? nullptr : files_.source(unread.second.path);
    if (!text.empty() && (file == nullptr || file->text.find(text) == std::string::npos))
      return false;
    read_file(unread.second);
    return true;
  });
}

Unit* AssetDirectory::find(const Unit& caller, std::string_view id) {
  Namespace& names = namespace_of(caller.input);
  list_folder(caller.input, names);
  for (auto file = names.unread.extract(std::string(id)); !file.empty();
       file = names.unread.extract(std::string(id)))
    read_file(std::move(file.mapped()));
  if (!names.by_id.contains(id)) read_those_that_mention(names, id);
  if (const auto found = names.by_id.find(id); found != names.by_id.end()) return found->second;
  if (const auto found = names.by_path.find(id); found != names.by_path.end()) return found->second;
  read_those_that_mention(names, "");  // An id may be written with escapes.
  const auto found = names.by_id.find(id);
  return found != names.by_id.end() ? found->second : nullptr;
}

std::vector<std::string_view> AssetDirectory::ids(const Unit& caller) {
  Namespace& names = namespace_of(caller.input);
  read_those_that_mention(names, "");
  std::vector<std::string_view> all;
  for (const auto& [id, unit] : names.by_id) {
    if (unit != &caller) all.push_back(id);
  }
  return all;
}

}  // namespace cine::driver
