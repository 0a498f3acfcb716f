#include "cli/commands/compile.hpp"

#include "cli/report/messages.hpp"
#include "cli/report/report.hpp"
#include "compiler/base/numbers.hpp"

namespace cine::cli {

driver::Compilation& compile(const Context& context) {
  return context.files.keep(std::make_unique<driver::Compilation>(context.files, context.request));
}

std::vector<std::string> failures_of(const driver::Compilation& compilation,
                                     const Diagnostics& diagnostics) {
  std::vector<std::string> failures = compilation.unreadable();
  const auto is_wanted = [](const driver::Unit& unit) {
    return unit.input.is_named || unit.role == driver::Unit::Role::Asset;
  };
  if (!failures.empty() || has_errors(diagnostics) ||
      std::ranges::any_of(compilation.units(), is_wanted))
    return failures;
  const std::size_t skipped = compilation.count(driver::Unit::Role::Skipped);
  std::string failure = "found no scenes, cue sheets, dialogues, rigs or tracks";
  if (skipped > 0) failure += fmt::format(", only {}", counted(skipped, "other file"));
  if (compilation.left_out().assets > 0)
    failure += "; some are ignored or hidden, and are read if you name them or their folder";
  return {failure};
}

Status report_on_stderr(const driver::Compilation& compilation, Console& console) {
  const Diagnostics diagnostics = compilation.diagnostics();
  write_text(diagnostics, console.err);
  const std::vector<std::string> failures = failures_of(compilation, diagnostics);
  for (const std::string& failure : failures) write_error(console, failure);
  console.err.flush();
  if (!failures.empty()) return Status::WrongCall;
  return has_errors(diagnostics) ? Status::FaultyContent : Status::Success;
}

}  // namespace cine::cli
