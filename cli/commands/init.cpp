#include <filesystem>

#include "cli/commands/commands.hpp"
#include "cli/platform/embedded.hpp"
#include "cli/platform/write_file.hpp"
#include "compiler/base/disk.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "validate/driver/document_kinds.hpp"

namespace cine::cli {
namespace {

std::map<std::string, std::string> starter_files(const std::string& folder) {
  constexpr std::string_view kStarter = "commands/init/";
  constexpr std::string_view kSuffix = ".in";  // Keeps cine from checking the templates.
  std::map<std::string, std::string> files;
  for (auto [path, text] : embedded_files()) {
    if (!path.starts_with(kStarter)) continue;
    path.remove_prefix(kStarter.size());
    path.remove_suffix(kSuffix.size());
    files[paths::join(folder, path)] = text;
  }
  for (const driver::DocumentKind& kind : driver::document_kinds())
    files[paths::join(folder, fmt::format(".schemas/{}.schema.json", kind.name))] =
        json_schema_with_defaults(kind);
  return files;
}

}  // namespace

Status run_init(const Context& context, const std::string& folder) {
  const std::map<std::string, std::string> files = starter_files(paths::normal(folder));
  for (const auto& [path, text] : files) {
    std::error_code error;
    if (std::filesystem::exists(std::filesystem::symlink_status(disk_path(path), error)))
      throw Failure(Status::WrongCall,
                    fmt::format("{} exists already, so nothing was written", quoted(path)));
  }
  Output& out = context.console.out;
  for (const auto& [path, text] : files) {
    write_file(path, text);
    if (!path.ends_with(".schema.json")) out.write(fmt::format("Wrote {}\n", printable(path)));
  }
  const std::string dialogue = printable(paths::join(paths::normal(folder), "story/inn.yarn"));
  out.write(fmt::format("\nNext, try `cine check {}` and `cine play {}`.\n",
                        printable(paths::normal(folder)), dialogue));
  return Status::Success;
}

}  // namespace cine::cli
