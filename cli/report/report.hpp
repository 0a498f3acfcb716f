#pragma once

#include <map>

#include "cli/platform/terminal.hpp"
#include "compiler/diagnostics/diagnostic.hpp"
#include "validate/driver/left_out.hpp"

namespace cine::cli {

struct Report {
  Diagnostics diagnostics;
  std::vector<std::string> assets;  ///< The paths of the checked assets.
  std::size_t skipped = 0;
  std::size_t unproved = 0;  ///< Assets, whether or not their finding is shown.
  std::size_t unproved_goals = 0;
  driver::LeftOut left_out;
  std::vector<std::string> failures;  ///< Why the check is incomplete, if it is.
  bool denies_warnings = false;

  std::size_t count(Severity severity) const;
};

/// Each file's line index, made when it is first needed.
class LineIndexes {
 public:
  const LineIndex& of(const SourceFile& file) {
    return indexes_.try_emplace(&file, file.text).first->second;
  }

 private:
  std::map<const SourceFile*, LineIndex> indexes_;
};

std::string_view severity_name(Severity severity);

/// The message with its cue in front.
std::string headline(const Diagnostic& diagnostic);

/// The message with its cue in front and its help behind.
std::string with_help(const Diagnostic& diagnostic);

/// Writes diagnostics with source excerpts. After a screenful of one rule, the rest are only
/// counted.
void write_text(const Diagnostics& diagnostics, Output& output);

/// Writes one line for each diagnostic, as compilers do.
void write_short(const Diagnostics& diagnostics, Output& output);

void write_summary(const Report& report, Output& output);
void write_json(const Report& report, Output& output);

}  // namespace cine::cli
