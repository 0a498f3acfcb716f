#include "validate/driver/yarn_inputs.hpp"

#include <set>

#include "compiler/base/paths.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/syntax/yarn/parser.hpp"

namespace cine::driver {
namespace {

using syntax::yarn::is_project_path;
using syntax::yarn::is_script_path;

void add_files_under(Files& files, const std::string& folder, std::vector<std::string>& found) {
  std::error_code unreadable;
  for (const FolderEntry& entry : files.list(folder, unreadable)) {
    if (is_passed_over(entry.name)) continue;
    if (entry.type == FileType::Regular) found.push_back(paths::join(folder, entry.name));
    if (entry.type == FileType::Folder)
      add_files_under(files, paths::join(folder, entry.name), found);
  }
}

/// Each part of the path is spelt as on the disk, if it is there only in another letter case.
std::string join_in_any_case(Files& files, std::string folder, std::string_view path) {
  if (files.type(paths::join(folder, path)) != FileType::Missing) return paths::join(folder, path);
  while (!path.empty()) {
    const std::string_view part = take_until(path, '/');
    std::error_code unreadable;
    const std::vector<FolderEntry> entries = files.list(folder, unreadable);
    const auto found = std::ranges::find_if(entries, [&](const FolderEntry& entry) {
      return lower_case(entry.name) == lower_case(part);
    });
    folder = paths::join(folder, found != entries.end() ? std::string_view(found->name) : part);
  }
  return folder;
}

class YarnGrouper {
 public:
  YarnGrouper(Files& files, Projects& projects, NamedScript named)
      : files_(files), projects_(projects), named_(named) {}

  void add_project(const Input& project) {
    const auto [entry, is_new] = assets_.try_emplace(files_.identity(project.path), project);
    entry->second.is_named = entry->second.is_named || project.is_named;
    if (!is_new) return;
    const std::string folder = paths::parent(project.path);
    const read::yarn::ProjectFile& file = project_file(project.path);
    std::set<std::string> scripts;
    for (const read::yarn::FilePattern& pattern : file.sources) {
      for (const std::string& path : files_fitting(files_, pattern, folder)) {
        if (is_script_path(path) && file.selects(path, folder)) scripts.insert(path);
      }
    }
    entry->second.scripts.assign(scripts.begin(), scripts.end());
    for (const std::string& path : scripts) selected_.insert(files_.identity(path));
  }

  /// The projects among the inputs must have been added.
  void add_script(const Input& script) {
    if (!script.is_named && selected_.contains(files_.identity(script.path))) return;
    if (const std::optional<std::string> owner = find_owner(script.path)) {
      add_project({*owner, std::string(paths::file_name(*owner)),
                   &projects_.of_folder(paths::parent(*owner)), script.is_named});
      // A project's patterns fit a script in a hidden folder, though no search goes there.
      if (selected_.insert(files_.identity(script.path)).second)
        assets_.at(files_.identity(*owner)).scripts.push_back(script.path);
    } else if (selected_.contains(files_.identity(script.path))) {
      return;
    } else if (!script.is_named) {
      add_loose(script, paths::parent(script.path));
    } else if (named_ == NamedScript::Alone) {
      add_loose(script, script.path);
    } else {
      add_with_folder(script);
    }
  }

  void append_assets(std::vector<Input>& inputs) {
    for (auto& [identity, asset] : assets_) {
      if (asset.is_folder()) name_by_folder(asset);
      inputs.push_back(std::move(asset));
    }
  }

 private:
  const read::yarn::ProjectFile& project_file(const std::string& path) {
    const auto [entry, is_new] = project_files_.try_emplace(files_.identity(path));
    if (const SourceFile* file = is_new ? files_.source(path) : nullptr) {
      Diagnostics reported_with_the_asset;
      Reporter report(*file, reported_with_the_asset);
      entry->second = read::yarn::read_project_file(report);
    }
    return entry->second;
  }

  /// The `.yarnproject` files in a folder and above it, the nearest first. The search ends at the
  /// top of a repository.
  const std::vector<std::string>& projects_above(const std::string& folder) {
    const auto [entry, is_new] = projects_above_.try_emplace(folder);
    if (!is_new) return entry->second;
    bool is_top = files_.identity(paths::join(folder, "..")) == files_.identity(folder);
    std::error_code unreadable;
    for (const FolderEntry& each : files_.list(folder, unreadable)) {
      if (each.type == FileType::Regular && is_project_path(each.name))
        entry->second.push_back(paths::join(folder, each.name));
      is_top = is_top || each.name == ".git";
    }
    if (!is_top)
      std::ranges::copy(projects_above(paths::join(folder, "..")),
                        std::back_inserter(entry->second));
    return entry->second;
  }

  std::optional<std::string> find_owner(const std::string& script) {
    for (const std::string& project : projects_above(paths::parent(script))) {
      if (project_file(project).selects(script, paths::parent(project))) return project;
    }
    return {};
  }

  void add_loose(const Input& script, const std::string& group) {
    assets_.try_emplace(files_.identity(group), script)
        .first->second.scripts.push_back(script.path);
    selected_.insert(files_.identity(script.path));
  }

  void add_with_folder(const Input& script) {
    for (const std::string& path : scripts_in(files_, paths::parent(script.path))) {
      if (!find_owner(path) && !is_excluded(*script.project, path))
        add_loose({path, script.below, script.project, true}, paths::parent(path));
    }
  }

  void name_by_folder(Input& asset) const {
    asset.path = paths::parent(asset.path);
    const std::string below = paths::parent(asset.below);
    asset.below =
        (below != "." ? below : std::string(paths::file_name(files_.identity(asset.path)))) +
        ".yarn";
  }

  Files& files_;
  Projects& projects_;
  NamedScript named_;
  std::map<std::string, Input> assets_;
  std::set<std::string> selected_;  ///< The scripts that some asset has.
  std::map<std::string, read::yarn::ProjectFile> project_files_;
  std::map<std::string, std::vector<std::string>> projects_above_;
};

}  // namespace

void group_yarn_inputs(Files& files, Projects& projects, std::vector<Input>& inputs,
                       NamedScript named) {
  YarnGrouper grouper(files, projects, named);
  for (const Input& input : inputs) {
    if (is_project_path(input.path)) grouper.add_project(input);
  }
  for (const Input& input : inputs) {
    if (is_script_path(input.path)) grouper.add_script(input);
  }
  if (std::erase_if(inputs, [](const Input& input) {
        return is_project_path(input.path) || is_script_path(input.path);
      }) == 0)
    return;
  grouper.append_assets(inputs);
  std::ranges::sort(inputs, {}, &Input::path);
}

std::vector<std::string> files_fitting(Files& files, const read::yarn::FilePattern& pattern,
                                       const std::string& folder) {
  const std::string base = join_in_any_case(files, folder, pattern.fixed_part());
  if (files.type(base) == FileType::Regular) return {base};
  std::vector<std::string> found;
  add_files_under(files, base, found);
  std::erase_if(found, [&](const std::string& path) {
    return !has_source_extension(path) || !pattern.fits(path, folder);
  });
  return found;
}

std::vector<std::string> scripts_in(Files& files, const std::string& folder) {
  std::vector<std::string> scripts;
  std::error_code unreadable;
  for (const FolderEntry& entry : files.list(folder, unreadable)) {
    if (entry.type == FileType::Regular && is_script_path(entry.name))
      scripts.push_back(paths::join(folder, entry.name));
  }
  return scripts;
}

}  // namespace cine::driver
