#include "cli/commands/arguments.hpp"

#include "compiler/base/quoting.hpp"
#include "compiler/diagnostics/suggestions.hpp"
#include "validate/rules/registry.hpp"

namespace cine::cli {
namespace {

bool holds_one_yarn_asset(const Context& context) {
  driver::Projects projects(context.files, context.request);
  const driver::Inputs inputs = driver::find_inputs(context.files, projects, context.request.paths);
  return std::ranges::count_if(inputs.files, &driver::Input::is_yarn) == 1;
}

}  // namespace

const Rule& require_rule(std::string_view name, std::span<const Rule* const> house) {
  if (const Rule* rule = validate::find_rule(name, house)) return *rule;
  const std::optional<Guess> meant = guess(name, validate::rule_names(house));
  throw Failure(Status::WrongCall,
                fmt::format("there is no rule named {}; {}", quoted(name),
                            meant ? fmt::format("did you mean {}?", quoted(meant->name))
                                  : "`cine explain` lists them"));
}

const std::string& single_path(const Context& context) {
  if (context.request.paths.size() != 1) throw Failure(Status::WrongCall, "name one file");
  const std::string& path = context.request.paths.front();
  if (context.files.type(path) == FileType::Folder && !holds_one_yarn_asset(context))
    throw Failure(Status::WrongCall, fmt::format("{} is a folder; name one file", quoted(path)));
  if (read::is_project_file(path))
    throw Failure(Status::WrongCall,
                  fmt::format("{} is a project; name one of its assets", quoted(path)));
  return path;
}

const driver::Unit& single_unit(const driver::Compilation& compilation) {
  const std::span<const driver::Unit> units = compilation.units();
  const auto yarn =
      std::ranges::find_if(units, [](const driver::Unit& unit) { return unit.input.is_yarn(); });
  return yarn != units.end() ? *yarn : units.front();
}

}  // namespace cine::cli
