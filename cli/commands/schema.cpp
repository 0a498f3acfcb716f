#include "cli/commands/commands.hpp"
#include "cli/schema/json_schema.hpp"
#include "compiler/source/spelling.hpp"

namespace cine::cli {

Status run_schema(const Context& context, std::string_view name) {
  const auto kind = std::ranges::find(document_kinds(), name, &DocumentKind::name);
  if (kind == document_kinds().end()) {
    std::vector<std::string_view> names;
    for (const DocumentKind& each : document_kinds()) names.push_back(each.name);
    throw Failure(Status::WrongCall, fmt::format("there is no kind {}; the kinds are {}",
                                                 quoted(name), quoted_list(names, "and")));
  }
  Projects projects(context.files, context.request.project);
  const Home* home = context.request.project.empty() ? nullptr : &projects.of_folder(".");
  if (home != nullptr && (has_errors(home->diagnostics) || has_errors(home->script_faults)))
    throw Failure(Status::FaultyContent, "the project has errors; `cine check` shows them");
  context.console.out.write(json_schema(*kind, home));
  return Status::Success;
}

}  // namespace cine::cli
