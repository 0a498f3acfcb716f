#include "validate/driver/find.hpp"

#include <filesystem>
#include <set>

#include "compiler/base/disk.hpp"
#include "compiler/base/failure.hpp"
#include "compiler/base/log.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/syntax/parse.hpp"
#include "compiler/syntax/yarn/parser.hpp"
#include "validate/driver/gitignore.hpp"
#include "validate/driver/string_files.hpp"
#include "validate/driver/yarn_inputs.hpp"
#include "validate/rules/pipeline.hpp"
#include "validate/rules/settings.hpp"

namespace cine::driver {
namespace {

class Walker {
 public:
  Walker(Files& files, Projects& projects) : files_(files), projects_(projects) {}

  void add_given(const std::string& given) {
    const std::string path = paths::normal(given);
    const FileType type = type_of_given(files_, given);
    if (read::is_project_file(path) || is_chosen_project(path))
      return add_project(projects_.of_folder(paths::parent(path)));
    if (const std::optional<StringsOwner> owner = find_strings_owner(files_, projects_, path))
      return add_given(owner->path);
    if (type == FileType::Regular) {
      add({path, std::string(paths::file_name(path)), &projects_.of_folder(paths::parent(path)),
           true});
      return;
    }
    ProjectState& project = projects_.of_folder(path);
    root_ = files_.identity(path);
    // A folder that is named explicitly is searched even if the project excludes it.
    exempt_from_exclude_ = is_excluded(project, path) ? &project : nullptr;
    if (!project.config) project.is_whole = true;
    walk(path);
  }

  void add_project(ProjectState& project) {
    root_ = files_.identity(project.config->folder);
    add_sources(project);
  }

  Inputs finish() {
    std::ranges::sort(found_.files, {}, &Input::path);
    group_yarn_inputs(files_, projects_, found_.files,
                      searches_folders ? NamedScript::Alone : NamedScript::WithItsFolder);
    return std::move(found_);
  }

  /// False when the walk only lists a project, whose files are not all to be checked.
  bool finds_inputs = true;
  bool searches_folders = true;

 private:
  /// The file that `--project` names may have any name.
  bool is_chosen_project(const std::string& path) {
    const ProjectState* chosen = projects_.chosen();
    return chosen != nullptr && chosen->config &&
           files_.identity(chosen->config->file->path) == files_.identity(path);
  }

  void add(Input input) {
    const auto [entry, is_new] =
        places_.try_emplace(files_.identity(input.path), found_.files.size());
    if (is_new) {
      found_.files.push_back(std::move(input));
    } else if (input.is_named) {
      found_.files[entry->second].is_named = true;
    }
  }

  void add_found(const std::string& path, ProjectState& project, std::string_view pattern) {
    if (!is_source_path(project, path, pattern)) return;
    if (&project != exempt_from_exclude_ && is_excluded(project, path)) return;
    std::string below = finds_inputs ? paths::relative(files_.identity(path), root_) : "";
    while (below.starts_with("../")) below.erase(0, 3);
    add({path, below, &project});
  }

  void omit(const std::string& path, FileType type, const ProjectState& project,
            std::string_view pattern) {
    if (type != FileType::Other)
      found_.omissions.push_back({path, type == FileType::Folder, &project, pattern});
  }

  void add_sources(ProjectState& project) {
    if (!entered_.insert(&project).second) return;
    const read::ProjectConfig& config = *project.config;
    if (finds_inputs) project.is_whole = true;
    if (config.sources.empty()) return list(config.folder, project, "");
    for (const read::Written& source : config.sources) {
      const std::size_t wildcard = source.text.find_first_of("*?[");
      const bool is_pattern = wildcard != std::string_view::npos;
      const std::string_view fixed =
          is_pattern ? source.text.substr(0, source.text.rfind('/', wildcard) + 1) : source.text;
      const std::string path = paths::join(config.folder, fixed);
      const FileType type = files_.type(path);
      if (type == FileType::Folder) {
        list(path, project, is_pattern ? source.text : "");
      } else if (type == FileType::Regular) {
        add_found(path, project, "");
      } else if (finds_inputs) {
        Reporter(*config.file, project.diagnostics)
            .at(validate::missing_file_rule(), source.span, "there is no file or folder {}",
                quoted(fixed));
      }
    }
  }

  void walk(const std::string& folder) {
    ProjectState& project = projects_.of_folder(folder);
    const bool is_its_own =
        project.config && files_.identity(project.config->folder) == files_.identity(folder);
    if (is_its_own && !entered_.contains(&project)) return add_sources(project);
    list(folder, project, "");
  }

  void list(const std::string& folder, ProjectState& project, std::string_view pattern) {
    if (!searches_folders) return;
    list(folder, project, pattern, Gitignore::around(files_, folder));
  }

  void list(const std::string& folder, ProjectState& project, std::string_view pattern,
            const Gitignore& outer) {
    found_.folders.push_back(folder);
    std::error_code error;
    const std::vector<FolderEntry> entries = files_.list(folder, error);
    const Gitignore ignored = outer.within(files_, folder, entries);
    for (const FolderEntry& entry : entries) {
      const std::string path = paths::join(folder, entry.name);
      if (entry.type == FileType::Regular && !has_source_extension(path)) continue;
      if (ignored.ignores(files_, path, entry.type == FileType::Folder)) {
        if (finds_inputs) log("passed over {}, which git ignores", path);
        omit(path, entry.type, project, pattern);
        continue;
      }
      if (entry.type == FileType::Regular) {
        add_found(path, project, pattern);
        continue;
      }
      if (entry.type != FileType::Folder || is_passed_over(entry.name)) {
        if (finds_inputs) log("passed over {}", path);
        omit(path, entry.type, project, pattern);
        continue;
      }
      if (&project != exempt_from_exclude_ && is_excluded(project, path)) continue;
      // A folder with a project file of its own is that project's, unless one project was chosen.
      const bool is_nested =
          files_.type(paths::join(path, read::kProjectFileName)) == FileType::Regular;
      if (is_nested && &projects_.of_folder(path) != &project) {
        if (finds_inputs) walk(path);
      } else {
        list(path, project, pattern, ignored);
      }
    }
    if (error && error != std::errc::no_such_file_or_directory) {
      found_.unreadable.push_back(cannot_read(folder, error));
    }
  }

  Files& files_;
  Projects& projects_;
  Inputs found_;
  std::string root_;
  const ProjectState* exempt_from_exclude_ = nullptr;
  std::set<const ProjectState*> entered_;
  std::unordered_map<std::string, std::size_t> places_;
};

}  // namespace

bool Input::is_yarn() const {
  return !scripts.empty() || syntax::yarn::is_project_path(path);
}

bool Input::is_folder() const {
  return scripts.size() > 1 && !syntax::yarn::is_project_path(path);
}

std::string Input::folder() const {
  return is_folder() ? path : paths::parent(path);
}

bool has_source_extension(std::string_view path) {
  return syntax::syntax_of(path) || syntax::yarn::is_script_path(path) ||
         syntax::yarn::is_project_path(path);
}

bool is_passed_over(std::string_view folder_name) {
  return folder_name.starts_with('.') || folder_name == "node_modules";
}

FileType type_of_given(Files& files, const std::string& given) {
  const FileType type = given.empty() ? FileType::Missing : files.type(paths::normal(given));
  if (type == FileType::Missing)
    throw Failure(Status::WrongCall, fmt::format("there is no file or folder {}", quoted(given)));
  if (type == FileType::Other)
    throw Failure(Status::WrongCall, fmt::format("{} is not a regular file", quoted(given)));
  return type;
}

bool is_test_file(std::string_view path) {
  return lower_case(path).ends_with(".test.lua");
}

bool is_source_path(const ProjectState& project, const std::string& path,
                    std::string_view pattern) {
  if (!has_source_extension(path) || read::is_project_file(path)) return false;
  return pattern.empty() || validate::covers(pattern, project.index->project_path(path));
}

bool is_excluded(const ProjectState& project, const std::string& path) {
  if (!project.config || project.config->exclude.empty()) return false;
  const std::string from_project = project.index->project_path(path);
  return std::ranges::any_of(project.config->exclude, [&](const read::Written& pattern) {
    // As in .gitignore, a pattern without a slash fits at any depth.
    const bool is_bare = pattern.text.find('/') >= pattern.text.size() - 1;
    return validate::covers((is_bare ? "**/" : "") + std::string(pattern.text), from_project);
  });
}

Inputs find_inputs(Files& files, Projects& projects, std::span<const std::string> paths) {
  Walker walker(files, projects);
  for (const std::string& path : paths) walker.add_given(path);
  if (paths.empty()) {
    ProjectState& project = projects.of_folder(".");
    if (project.config) {
      walker.add_project(project);
    } else {
      walker.add_given(".");
    }
  }
  return walker.finish();
}

Inputs named_inputs(Files& files, Projects& projects, std::span<const std::string> paths) {
  Walker walker(files, projects);
  walker.searches_folders = false;
  for (const std::string& path : paths) walker.add_given(path);
  for (ProjectState* project : projects.all()) project->is_whole = false;
  Inputs inputs = walker.finish();
  std::erase_if(inputs.files, [](const Input& input) {
    return !input.is_named || is_excluded(*input.project, input.path);
  });
  return inputs;
}

bool is_lua_file(const std::string& path) {
  std::error_code error;
  const std::string real = path_text(std::filesystem::weakly_canonical(disk_path(path), error));
  return paths::extension(path) == ".lua" && paths::extension(real) == ".lua";
}

const SourceFile& require_source(Files& files, const std::string& path) {
  std::error_code error;
  const SourceFile* file = files.source(path, error);
  if (file == nullptr) throw Failure(Status::WrongCall, cannot_read(path, error));
  return *file;
}

Inputs project_inputs(Files& files, Projects& projects, ProjectState& project) {
  Walker walker(files, projects);
  walker.finds_inputs = false;
  walker.add_project(project);
  return walker.finish();
}

}  // namespace cine::driver
