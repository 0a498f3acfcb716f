#pragma once

#include "compiler/diagnostics/diagnostic.hpp"
#include "compiler/read/yarn/environment.hpp"

namespace cine::read::yarn {

/// A pattern, from the project file's folder and with forward slashes.
struct FilePattern {
  std::string text;
  Span span;

  /// The part before the first component that has a wildcard; all of it if none has.
  std::string_view fixed_part() const;

  /// As in Yarn Spinner, letter case does not matter.
  bool fits(const std::string& path, const std::string& folder) const;
};

/// A `.yarnproject`.
struct ProjectFile {
  std::vector<FilePattern> sources;
  std::vector<FilePattern> excluded;
  std::vector<FilePattern> definitions;
  bool is_valid = true;  ///< If false, it has the default `sources`.

  /// Whether it selects a script, if it is in `folder`.
  bool selects(const std::string& script, const std::string& folder) const;
};

ProjectFile read_project_file(Reporter& report);

}  // namespace cine::read::yarn
