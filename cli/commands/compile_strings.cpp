#include "cli/commands/compile_strings.hpp"

#include "cli/commands/compile.hpp"
#include "cli/report/report.hpp"

namespace cine::cli {
namespace {

bool hides_strings(const driver::Unit& unit) {
  const auto has_faulty_file = [](const driver::UnitTranslation& translation) {
    return has_errors(translation.language->diagnostics) &&
           std::ranges::count(translation.language->diagnostics,
                              translation.language->strings->file(), &Diagnostic::file) > 0;
  };
  return (unit.role == driver::Unit::Role::Asset && !unit.can_play) ||
         std::ranges::any_of(unit.translations, has_faulty_file);
}

}  // namespace

Context for_whole_projects(Context context) {
  driver::Projects projects(context.files, context.request);
  for (std::string& path : context.request.paths) {
    const bool is_folder = driver::type_of_given(context.files, path) == FileType::Folder;
    const driver::ProjectState& project =
        projects.of_folder(is_folder ? paths::normal(path) : paths::parent(paths::normal(path)));
    if (project.config) path = project.config->file->path;
  }
  return context;
}

const driver::Compilation& compile_strings(const Context& context) {
  if (!context.files.unsaved().empty())
    throw Failure(Status::WrongCall, "this command needs files, and not standard input");
  Context without_proofs = context;
  without_proofs.request.proves_game = without_proofs.request.runs_house_rules = false;
  const driver::Compilation& compilation = compile(without_proofs);
  Diagnostics errors = compilation.diagnostics();
  if (const std::vector<std::string> failures = failures_of(compilation, errors); !failures.empty())
    throw Failure(Status::WrongCall, failures.front());
  std::erase_if(errors, [](const Diagnostic& each) { return !each.blocks_bake(); });
  const bool has_no_asset = compilation.count(driver::Unit::Role::Asset) == 0;
  if (!has_no_asset && std::ranges::none_of(compilation.units(), hides_strings)) return compilation;
  write_text(errors, context.console.err);
  throw Failure(Status::FaultyContent, "some strings could not be read, so nothing was done");
}

}  // namespace cine::cli
