#include "cli/lua/testing/test_files.hpp"

#include "compiler/base/failure.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "validate/driver/gitignore.hpp"

namespace cine::cli {
namespace {

void add_tests_under(Files& files, driver::Projects& projects, const std::string& folder,
                     const driver::Gitignore& outer, std::set<std::string>& tests) {
  std::error_code error;
  const driver::ProjectState& project = projects.of_folder(folder);
  const std::vector<FolderEntry> entries = files.list(folder, error);
  const driver::Gitignore ignored = outer.within(files, folder, entries);
  for (const FolderEntry& entry : entries) {
    const std::string path = paths::join(folder, entry.name);
    if (driver::is_excluded(project, path) ||
        ignored.ignores(files, path, entry.type == FileType::Folder))
      continue;
    if (entry.type == FileType::Regular && driver::is_test_file(path) && driver::is_lua_file(path))
      tests.insert(path);
    if (entry.type == FileType::Folder && !driver::is_passed_over(entry.name))
      add_tests_under(files, projects, path, ignored, tests);
  }
  if (error && error != std::errc::no_such_file_or_directory)
    throw Failure(Status::WrongCall, cannot_read(folder, error));
}

}  // namespace

std::vector<std::string> find_tests(Files& files, driver::Projects& projects,
                                    std::span<const std::string> paths) {
  std::set<std::string> tests;
  for (const std::string& given : paths) {
    const std::string path = paths::normal(given);
    if (driver::type_of_given(files, given) == FileType::Folder) {
      add_tests_under(files, projects, path, driver::Gitignore::around(files, path), tests);
    } else if (driver::is_lua_file(path)) {
      tests.insert(path);
    } else {
      throw Failure(Status::WrongCall, fmt::format("{} is not a Lua file", quoted(given)));
    }
  }
  if (paths.empty()) {
    const driver::ProjectState& project = projects.of_folder(".");
    const std::string folder = project.config ? project.config->folder : ".";
    add_tests_under(files, projects, folder, driver::Gitignore::around(files, folder), tests);
  }
  return {tests.begin(), tests.end()};
}

}  // namespace cine::cli
