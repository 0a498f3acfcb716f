#pragma once

#include "compiler/diagnostics/diagnostic.hpp"
#include "compiler/read/yarn/environment.hpp"

// The two kinds of JSON file that go with Yarn scripts. As in Yarn Spinner, their keys may have any
// letter case, and those that cine has no use for are ignored.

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

/// Adds what a `.ysls.json` file defines.
void read_definitions(Reporter& report, Definitions& definitions);

}  // namespace cine::read::yarn
