#pragma once

#include "cli/lua/testing/test_case.hpp"
#include "cli/platform/terminal.hpp"

// What `cine test` prints.

namespace cine::cli {

struct FileResults {
  const SourceFile* file = nullptr;
  std::vector<CaseResult> cases;
};

/// Writes a line for each case, and for a failure its location, its message and the last events.
void write_results(const FileResults& results, Output& out);

std::string results_as_junit(std::span<const FileResults> all);

/// The nodes and options of the dialogues that no test reached.
void write_coverage(std::span<const driver::Unit* const> dialogues, const TestCoverage& coverage,
                    Output& out);

}  // namespace cine::cli
