#include "cli/commands/shared.hpp"

#include "cli/report/report.hpp"
#include "compiler/source/spelling.hpp"

namespace cine::cli {

void write_error(Console& console, std::string_view message) {
  console.err.write(
      fmt::format("{}: {}\n", console.err.paint(Style::Error, "error"), printable(message)));
}

void write_warning(Console& console, std::string_view message) {
  console.err.write(
      fmt::format("{}: {}\n", console.err.paint(Style::Warning, "warning"), printable(message)));
}

Status judge(const Compilation& compilation, const Diagnostics& diagnostics, Console& console) {
  const std::vector<std::string> unreadable = compilation.unreadable();
  for (const std::string& message : unreadable) write_error(console, message);
  if (!unreadable.empty()) return Status::WrongCall;
  if (has_errors(diagnostics)) return Status::FaultyContent;
  const auto is_wanted = [](const Unit& unit) {
    return unit.input.is_named || unit.role == Unit::Role::Asset;
  };
  if (std::ranges::any_of(compilation.units(), is_wanted)) return Status::Success;
  const std::size_t skipped = compilation.count(Unit::Role::Skipped);
  write_error(console,
              "found no scenes, cue sheets or dialogues" +
                  (skipped > 0 ? fmt::format(", only {}", counted(skipped, "other file")) : ""));
  return Status::WrongCall;
}

Status report_aside(const Compilation& compilation, Console& console) {
  const Diagnostics diagnostics = compilation.diagnostics();
  write_text(diagnostics, console.err);
  const Status status = judge(compilation, diagnostics, console);
  console.err.flush();
  return status;
}

std::optional<Opened> open_one(const Context& context) {
  const std::string& path = context.request.paths.at(0);
  if (context.files.type(path) == FileType::Folder) {
    throw Failure(Status::WrongCall, fmt::format("{} is a folder; name one file", quoted(path)));
  }
  if (is_baked_path(path)) return Opened{Baked::load(context.files, path)};
  const Compilation compilation(context.files, context.request);
  const Status status = report_aside(compilation, context.console);
  const Unit& unit = compilation.units().front();
  if (status == Status::WrongCall) throw Failure(status, "nothing was done");
  if (unit.asset && unit.can_play) return Opened{Baked::bake(std::array{&*unit.asset}), status};
  if (status == Status::Success) {
    throw Failure(Status::WrongCall,
                  fmt::format("{} is not an asset; name the content itself", quoted(path)));
  }
  return {};
}

}  // namespace cine::cli
