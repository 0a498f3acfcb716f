#include "cli/commands/shared.hpp"
#include "cli/report/report.hpp"

namespace cine::cli {

Status run_check(const Context& context, const CheckOptions& options) {
  const Compilation compilation(context.files, context.request);
  const Report report{compilation.diagnostics(), compilation.count(Unit::Role::Asset),
                      compilation.count(Unit::Role::Skipped)};
  const Status status = judge(compilation, report.diagnostics, context.console);
  Output& out = context.console.out;
  if (options.format == "json") {
    write_json(report, out);
  } else if (options.format == "short") {
    write_short(report.diagnostics, out);
  } else {
    write_text(report.diagnostics, out);
    if (status != Status::WrongCall) write_summary(report, out);
  }
  const bool denied = options.deny_warnings && !report.diagnostics.empty();
  return status == Status::Success && denied ? Status::FaultyContent : status;
}

}  // namespace cine::cli
