#pragma once

#include "cli/report/report.hpp"
#include "cli/report/repository.hpp"

// Reports in the formats of code hosts and CI servers.

namespace cine::cli {

void write_sarif(const Report& report, RepositoryPaths& paths, Output& output);
void write_github(const Report& report, RepositoryPaths& paths, Output& output);
void write_gitlab(const Report& report, RepositoryPaths& paths, Output& output);
void write_junit(const Report& report, RepositoryPaths& paths, Output& output);

/// A distinct fingerprint for each diagnostic. Each survives edits to the rest of its file, so it
/// is made from the rule, the path and the blamed text, and not from a line's number or a cue's
/// index.
std::vector<std::string> fingerprints(const Diagnostics& diagnostics, RepositoryPaths& paths);

}  // namespace cine::cli
