#include "cli/commands/commands.hpp"
#include "compiler/base/quoting.hpp"
#include "validate/driver/document_kinds.hpp"

namespace cine::cli {

Status run_schema(const Context& context, std::string_view name, bool for_json) {
  const auto kind = std::ranges::find(driver::document_kinds(), name, &driver::DocumentKind::name);
  if (kind == driver::document_kinds().end()) {
    std::vector<std::string_view> names;
    for (const driver::DocumentKind& each : driver::document_kinds()) names.push_back(each.name);
    throw Failure(Status::WrongCall, fmt::format("there is no kind {}; the kinds are {}",
                                                 quoted(name), quoted_list(names, "and")));
  }
  driver::Projects projects(context.files, context.request);
  const driver::ProjectState* project =
      context.request.project.empty() ? nullptr : &projects.of_folder(".");
  if (project != nullptr &&
      (has_errors(project->diagnostics) || has_errors(project->script_faults)))
    throw Failure(Status::FaultyContent, "the project has errors; `cine check` shows them");
  context.console.out.write(json_schema(*kind, project, for_json));
  return Status::Success;
}

}  // namespace cine::cli
