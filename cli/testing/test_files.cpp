#include "cli/testing/test_files.hpp"

#include "cli/pipeline/gitignore.hpp"
#include "cli/support/failure.hpp"
#include "compiler/source/paths.hpp"
#include "compiler/source/spelling.hpp"

namespace cine::cli {
namespace {

void add_tests_under(Files& files, Projects& projects, const std::string& folder,
                     const Gitignore& outer, std::set<std::string>& tests) {
  std::error_code error;
  const Home& home = projects.of_folder(folder);
  const std::vector<FolderEntry> entries = files.list(folder, error);
  const Gitignore ignored = outer.within(files, folder, entries);
  for (const FolderEntry& entry : entries) {
    const std::string path = paths::join(folder, entry.name);
    if (is_excluded(home, path) || ignored.ignores(files, path, entry.type == FileType::Folder))
      continue;
    if (entry.type == FileType::Regular && is_test_file(path) && is_lua_file(path))
      tests.insert(path);
    if (entry.type == FileType::Folder && !is_passed_over(entry.name))
      add_tests_under(files, projects, path, ignored, tests);
  }
  if (error && error != std::errc::no_such_file_or_directory)
    throw Failure(Status::WrongCall, cannot_read(folder, error));
}

}  // namespace

std::vector<std::string> find_tests(Files& files, Projects& projects,
                                    std::span<const std::string> paths) {
  std::set<std::string> tests;
  for (const std::string& given : paths) {
    const std::string path = paths::normal(given);
    if (type_of_given(files, given) == FileType::Folder) {
      add_tests_under(files, projects, path, Gitignore::around(files, path), tests);
    } else if (is_lua_file(path)) {
      tests.insert(path);
    } else {
      throw Failure(Status::WrongCall, fmt::format("{} is not a Lua file", quoted(given)));
    }
  }
  if (paths.empty()) {
    const Home& home = projects.of_folder(".");
    const std::string folder = home.project ? home.project->folder : ".";
    add_tests_under(files, projects, folder, Gitignore::around(files, folder), tests);
  }
  return {tests.begin(), tests.end()};
}

}  // namespace cine::cli
