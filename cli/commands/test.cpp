#include "cli/commands/commands.hpp"
#include "cli/lua/testing/results.hpp"
#include "cli/lua/testing/test_files.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"

namespace cine::cli {
namespace {

/// The tests of each project share its assets, as do those of a folder that has no project.
class Libraries {
 public:
  explicit Libraries(const Context& context)
      : context_(context), projects_(context.files, context.request) {}

  driver::Projects& projects() { return projects_; }

  AssetLibrary& of_test(const std::string& path) {
    const driver::ProjectState& project = projects_.of_folder(paths::parent(path));
    const std::string base = project.config ? project.config->folder : paths::parent(path);
    return by_base_
        .try_emplace(context_.files.identity(base), context_.files, context_.request, base)
        .first->second;
  }

  /// The dialogues, and also the assets of any kind that cannot play.
  std::vector<const driver::Unit*> dialogues() {
    std::map<std::string, const driver::Unit*> by_path;
    for (auto& [base, library] : by_base_) {
      for (const driver::Unit& unit : library.content().units()) {
        if (unit.role == driver::Unit::Role::Asset &&
            (!unit.can_play || unit.asset->kind == wire::AssetKind::Dialogue))
          by_path[unit.input.path] = &unit;
      }
    }
    std::vector<const driver::Unit*> units;
    units.reserve(by_path.size());
    for (const auto& [path, unit] : by_path) units.push_back(unit);
    return units;
  }

 private:
  const Context& context_;
  driver::Projects projects_;
  std::map<std::string, AssetLibrary> by_base_;
};

void write_test_summary(std::size_t cases, std::size_t failures, Output& out) {
  const std::string verdict = failures > 0
                                  ? out.paint(Style::Error, fmt::format("{} failed", failures))
                                  : out.paint(Style::Good, "no failures");
  out.write(fmt::format("\nRan {}: {}.\n", counted(cases, "test"), verdict));
}

}  // namespace

Status run_test(const Context& context, const TestOptions& options) {
  Libraries libraries(context);
  const bool is_junit = options.format == "junit";
  // A report for a machine has standard output to itself.
  Output& out = is_junit ? context.console.err : context.console.out;
  std::vector<FileResults> all;
  TestCoverage coverage;
  std::size_t cases = 0;
  std::size_t failures = 0;
  for (const std::string& path :
       find_tests(context.files, libraries.projects(), context.request.paths)) {
    const SourceFile& file = driver::require_source(context.files, path);
    all.push_back({&file, run_test_file(file, libraries.of_test(path), options.filter,
                                        options.limits, coverage)});
    for (const CaseResult& result : all.back().cases) {
      ++cases;
      failures += result.fault ? 1 : 0;
    }
    write_results(all.back(), out);
    out.flush();
  }
  if (is_junit) context.console.out.write(results_as_junit(all));
  if (all.empty() && options.allows_no_tests) {
    out.write("Found no tests.\n");
    return Status::Success;
  }
  if (all.empty())
    throw Failure(Status::WrongCall, "found no tests; their names end in `.test.lua`");
  if (cases == 0)
    throw Failure(Status::WrongCall,
                  fmt::format("no test has {} in its name", quoted(options.filter)));
  write_coverage(libraries.dialogues(), coverage, out);
  write_test_summary(cases, failures, out);
  return failures > 0 ? Status::FaultyContent : Status::Success;
}

}  // namespace cine::cli
