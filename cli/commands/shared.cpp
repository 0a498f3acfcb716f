#include "cli/commands/shared.hpp"

#include <filesystem>

#include "cli/platform/write_file.hpp"
#include "cli/report/report.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/diagnostics/suggestions.hpp"
#include "validate/driver/bake.hpp"
#include "validate/rules/registry.hpp"

namespace cine::cli {

namespace {

void refuse_if_same(const std::string& source, const std::string& output) {
  std::error_code absent;
  if (std::filesystem::is_regular_file(source, absent) &&
      std::filesystem::equivalent(source, output, absent))
    throw Failure(Status::WrongCall,
                  fmt::format("{} is a source, so it is not written over", quoted(output)));
}

}  // namespace

void write_error(Console& console, std::string_view message) {
  console.err.write(
      fmt::format("{}: {}\n", console.err.paint(Style::Error, "error"), printable(message)));
}

void write_warning(Console& console, std::string_view message) {
  console.err.write(
      fmt::format("{}: {}\n", console.err.paint(Style::Warning, "warning"), printable(message)));
}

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

const Rule& require_rule(std::string_view name, std::span<const Rule* const> house) {
  if (const Rule* rule = validate::find_rule(name, house)) return *rule;
  const std::optional<Guess> meant = guess(name, validate::rule_names(house));
  throw Failure(Status::WrongCall,
                fmt::format("there is no rule named {}; {}", quoted(name),
                            meant ? fmt::format("did you mean {}?", quoted(meant->name))
                                  : "`cine explain` lists them"));
}

Status report_aside(const driver::Compilation& compilation, Console& console) {
  const Diagnostics diagnostics = compilation.diagnostics();
  write_text(diagnostics, console.err);
  const std::vector<std::string> failures = failures_of(compilation, diagnostics);
  for (const std::string& failure : failures) write_error(console, failure);
  console.err.flush();
  if (!failures.empty()) return Status::WrongCall;
  return has_errors(diagnostics) ? Status::FaultyContent : Status::Success;
}

const std::string& the_one_file(const Context& context) {
  if (context.request.paths.size() != 1) throw Failure(Status::WrongCall, "name one file");
  const std::string& path = context.request.paths.front();
  if (context.files.type(path) == FileType::Folder) {
    throw Failure(Status::WrongCall, fmt::format("{} is a folder; name one file", quoted(path)));
  }
  if (read::is_project_file(path))
    throw Failure(Status::WrongCall,
                  fmt::format("{} is a project; name one of its assets", quoted(path)));
  return path;
}

void require_not_an_input(const Context& context, const std::string& output) {
  for (const std::string& path : context.request.paths) refuse_if_same(path, output);
}

void require_not_a_source(const Context& context, const std::string& output) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(output, absent)) return;
  require_not_an_input(context, output);
  // Looking at every source of a large game takes a while, and none has such a name.
  if (is_baked_path(std::filesystem::canonical(output, absent).generic_string())) return;
  for (const std::string& path : context.files.needed_so_far()) refuse_if_same(path, output);
}

void deliver(std::string_view text, const std::string& path, Console& console) {
  if (path.empty() || path == "-") return console.out.write(text);
  write_file(paths::normal(path), text);
}

std::optional<Opened> open_one(const Context& context) {
  const std::string& path = the_one_file(context);
  if (is_baked_path(path)) return Opened{BakedPack::load(context.files, path)};
  const driver::Compilation compilation(context.files, context.request);
  const Status status = report_aside(compilation, context.console);
  const driver::Unit& unit = compilation.units().front();
  if (status == Status::WrongCall) throw Failure(status, "nothing was done");
  if (unit.asset && unit.can_play) return Opened{driver::bake_unit(unit), status};
  if (status == Status::Success) {
    throw Failure(Status::WrongCall,
                  fmt::format("{} is not an asset; name the content itself", quoted(path)));
  }
  return {};
}

}  // namespace cine::cli
