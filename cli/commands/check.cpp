#include "cli/commands/arguments.hpp"
#include "cli/commands/check/fixes.hpp"
#include "cli/commands/compile.hpp"
#include "cli/commands/output_files.hpp"
#include "cli/platform/watch.hpp"
#include "cli/report/ci_formats.hpp"
#include "cli/report/messages.hpp"
#include "compiler/base/numbers.hpp"
#include "validate/rules/pipeline.hpp"

namespace cine::cli {
namespace {

void require_rules(const CheckOptions& options, const driver::Compilation& compilation) {
  for (const std::string& name : options.select) require_rule(name, compilation.house_rules());
  for (const std::string& name : options.ignore) require_rule(name, compilation.house_rules());
}

/// A fault that stops an asset from playing is never left out, or a check that passes would
/// promise nothing. A house rule that failed to run is never left out either, as it would seem to
/// have found nothing.
void filter_by_rule(Diagnostics& diagnostics, const CheckOptions& options) {
  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    const auto is_among = [&](const std::vector<std::string>& names) {
      return std::ranges::count(names, diagnostic.rule->name) > 0;
    };
    if (diagnostic.blocks_bake() || diagnostic.rule == &validate::lua_error_rule()) return false;
    return is_among(options.ignore) || (!options.select.empty() && !is_among(options.select));
  });
}

Report report_of(const driver::Compilation& compilation, const CheckOptions& options) {
  require_rules(options, compilation);
  Report report{.diagnostics = compilation.diagnostics(),
                .skipped = compilation.count(driver::Unit::Role::Skipped),
                .denies_warnings = options.deny_warnings};
  filter_by_rule(report.diagnostics, options);
  for (const driver::Unit& unit : compilation.units()) {
    if (unit.role == driver::Unit::Role::Asset) report.assets.push_back(unit.input.path);
    if (unit.is_unproved) ++report.unproved;
  }
  report.unproved_goals = compilation.unproved_goals();
  report.failures = failures_of(compilation, report.diagnostics);
  return report;
}

Status exit_status(const Report& report) {
  if (!report.failures.empty()) return Status::WrongCall;
  const bool is_denied = report.denies_warnings && !report.diagnostics.empty();
  return is_denied || has_errors(report.diagnostics) ? Status::FaultyContent : Status::Success;
}

void write_ci_format(const Report& report, const CheckOptions& options, Output& out) {
  RepositoryPaths paths(options.root);
  if (options.format == "sarif") return write_sarif(report, paths, out);
  if (options.format == "github") return write_github(report, paths, out);
  if (options.format == "gitlab") return write_gitlab(report, paths, out);
  write_junit(report, paths, out);
}

Status write_report(const Report& report, const CheckOptions& options, Console& console) {
  for (const std::string& failure : report.failures) write_error(console, failure);
  if (options.format == "text") {
    write_text(report.diagnostics, console.out);
    if (report.failures.empty()) write_summary(report, console.out);
  } else if (options.format == "short") {
    write_short(report.diagnostics, console.out);
  } else if (options.format == "json") {
    write_json(report, console.out);
  } else {
    write_ci_format(report, options, console.out);
  }
  return exit_status(report);
}

std::vector<FixedFile> fixes_for(const Context& context, const CheckOptions& options) {
  return find_fixes(context.files, context.request, [&](const driver::Compilation& compilation) {
    return report_of(compilation, options).diagnostics;
  });
}

void apply_and_save_fixes(const Context& context, const CheckOptions& options) {
  if (!context.files.unsaved().empty())
    throw Failure(Status::WrongCall, "standard input cannot be fixed; try `--diff`");
  for (const FixedFile& file : fixes_for(context, options)) {
    try {
      save_fixed_file(file);
      context.console.err.write(
          fmt::format("Fixed {} in {}.\n", counted(file.fixes, "fault"), printable(file.path)));
    } catch (const Failure& failure) {
      write_error(context.console, failure.what());
    }
  }
  context.console.err.flush();
}

/// The diff has standard output to itself.
Status show_diff(const Context& context, const CheckOptions& options) {
  const driver::Compilation compilation(context.files, context.request);
  const Report report = report_of(compilation, options);
  const Output& out = context.console.out;
  std::string patch;
  std::size_t count = 0;
  for (const FixedFile& file : fixes_for(context, options)) {
    count += file.fixes;
    if (!can_be_patched(file)) {
      write_warning(context.console,
                    fmt::format("{} is left out, as a patch cannot change UTF-16", file.path));
      continue;
    }
    std::string diff = unified_diff(file);
    if (out.is_terminal()) std::erase(diff, '\r');
    patch += out.is_terminal() ? printable_lines(diff) : diff;
  }
  print_data(patch, context.console);
  for (const std::string& failure : report.failures) write_error(context.console, failure);
  context.console.err.write(fmt::format("`--fix` would fix {}.\n", counted(count, "fault")));
  return exit_status(report);
}

Status check_once(const Context& context, const CheckOptions& options) {
  if (options.shows_diff) return show_diff(context, options);

  Report report;
  try {
    if (options.fixes) apply_and_save_fixes(context, options);
    Context without_assets = context;
    without_assets.request.keeps_assets = false;
    const driver::Compilation& compilation = compile(without_assets);
    report = report_of(compilation, options);
    report.left_out = compilation.left_out();
  } catch (const Failure& failure) {
    // A machine that reads the report must get one all the same.
    report.failures.emplace_back(failure.what());
  }
  return write_report(report, options, context.console);
}

}  // namespace

Status run_check(const Context& context, const CheckOptions& options) {
  if (options.shows_diff && options.format != "text")
    throw Failure(Status::WrongCall, "`--diff` prints a patch, so it takes no `--format`");
  if (!options.watches) return check_once(context, options);
  if (!context.files.unsaved().empty())
    throw Failure(Status::WrongCall, "standard input cannot be watched");
  Console& console = context.console;
  repeat_on_changes([&](Files& files) {
    if (console.out.is_terminal()) console.out.write("\x1B[H\x1B[2J");
    check_once({files, console, context.request}, options);
    console.out.flush();
    console.err.write("Watching for changes; Ctrl-C ends it.\n");
    console.err.flush();
  });
}

}  // namespace cine::cli
