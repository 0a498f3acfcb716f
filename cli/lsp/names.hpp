#pragma once

#include "cli/lsp/mentions.hpp"
#include "cli/lsp/workspace.hpp"

// Following names from one file to another.

namespace cine::lsp {

/// The name at an offset, if there is one.
std::optional<Mention> mention_at(const AnnotatedTree& tree, std::size_t offset);

/// A place in any file. A whole file, which need not be text, has no `file`.
struct Location {
  std::string path;
  const SourceFile* file = nullptr;
  Span span;

  bool operator==(const Location&) const = default;
};

inline Location location_of(const Mention& mention) {
  return {mention.file->path, mention.file, mention.span};
}

/// The sources of a project, with its project file; without a project, the open files that
/// have none.
std::vector<const SourceFile*> project_files(Workspace& workspace,
                                             const driver::ProjectState& project);

/// Where a name in this file is defined. A flag is defined wherever it is set or declared.
std::vector<Location> find_definitions(Workspace& workspace, const AnnotatedTree& tree,
                                       const Mention& mention);

/// Every mention of the same thing in the project, in order of file and place.
std::vector<Location> find_references(Workspace& workspace, const AnnotatedTree& tree,
                                      const Mention& mention, bool with_definitions);

/// Where the paths of `Files` or of `Tracks` start, in order.
std::vector<std::string> search_folders(const AnnotatedTree& tree, ir::Vocabulary vocabulary);

/// The names that could be written in this file, each with its kind. Where a vocabulary is not
/// declared, they are those that the file uses already.
std::map<std::string, SymbolKind> known_names(Workspace& workspace, const AnnotatedTree& tree,
                                              SymbolKind kind);

}  // namespace cine::lsp
