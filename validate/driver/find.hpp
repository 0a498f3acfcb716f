#pragma once

#include "validate/driver/projects.hpp"

// The first step: from the paths that were given to the files that they select.

namespace cine::driver {

struct Input {
  std::string path;
  std::string below;  ///< Its path under the folder that was given; for a file given, its name.
  ProjectState* project = nullptr;
  bool is_named = false;  ///< It was given itself, so it is never skipped.

  /// The `.yarn` files of a Yarn asset, in order. Its `path` is then that of their `.yarnproject`;
  /// or without one, that of the only script, or else of their folder.
  std::vector<std::string> scripts;

  bool is_yarn() const;
  bool is_folder() const;

  /// The folder that it is in, or that it is.
  std::string folder() const;
};

/// A file or folder that a walk did not take, because git ignores it or it is a hidden folder.
struct Omission {
  std::string path;
  bool is_folder = false;
  const ProjectState* project = nullptr;
  std::string_view pattern;  ///< The pattern of `sources` that files must fit, if there is one.
};

struct Inputs {
  std::vector<Omission> omissions;
  std::vector<Input> files;             ///< Each once, in order of path.
  std::vector<std::string> unreadable;  ///< A sentence for each folder that could not be listed.
  std::vector<std::string> folders;     ///< The folders that were searched.
};

/// The files that these paths select; with none, the project's or the current folder's.
///
/// A project's own folder, its file or one of its translations selects its `sources`. Walking
/// leaves out what the project excludes, hidden folders, `node_modules` and links to folders.
/// Throws a `Failure` for a path that is neither a file nor a folder.
Inputs find_inputs(Files& files, Projects& projects, std::span<const std::string> paths);

/// The files among these paths, other than project files and what those exclude. Their projects are
/// read, but not searched.
Inputs named_inputs(Files& files, Projects& projects, std::span<const std::string> paths);

/// Whether a file's extension is that of one of the syntaxes, or of a Yarn project.
bool has_source_extension(std::string_view path);

/// Whether walking leaves out a folder of this name.
bool is_passed_over(std::string_view folder_name);

/// The type of a path on the command line, which is a file or a folder. Throws a `Failure` for
/// anything else.
FileType type_of_given(Files& files, const std::string& given);

/// Whether the name is that of a Lua test.
bool is_test_file(std::string_view path);

/// Whether a file's name ends in `.lua`, and so does that of its target if it is a link. Any other
/// file that was read as Lua would have a line of it quoted in the syntax error.
bool is_lua_file(const std::string& path);

/// Throws a `Failure` if the file cannot be read.
const SourceFile& require_source(Files& files, const std::string& path);

/// Whether a file's name makes it a source, and it fits `pattern` unless that is empty.
bool is_source_path(const ProjectState& project, const std::string& path, std::string_view pattern);

bool is_excluded(const ProjectState& project, const std::string& path);

/// All the files of a project, whatever the run was asked for. They have no `below`.
Inputs project_inputs(Files& files, Projects& projects, ProjectState& project);

}  // namespace cine::driver
