#include "cli/commands/output_files.hpp"

#include <filesystem>

#include "cli/platform/write_file.hpp"
#include "cli/report/messages.hpp"
#include "compiler/bake/pack.hpp"
#include "compiler/base/disk.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"

namespace cine::cli {

namespace {

void refuse_if_same(const std::string& source, const std::string& output) {
  std::error_code absent;
  if (std::filesystem::is_regular_file(disk_path(source), absent) &&
      std::filesystem::equivalent(disk_path(source), disk_path(output), absent))
    throw Failure(Status::WrongCall,
                  fmt::format("{} is a source, so it is not written over", quoted(output)));
}

std::string escape_for_logs(std::string_view data) {
  std::string shown;
  for (std::size_t end = data.find('\r'); end != kNowhere; end = data.find('\r')) {
    shown += without_controls(data.substr(0, end)) + '\r';
    data.remove_prefix(end + 1);
  }
  return escape_log_commands(shown + without_controls(data));
}

}  // namespace

void require_not_an_input(const Context& context, const std::string& output) {
  for (const std::string& path : context.request.paths) refuse_if_same(path, output);
}

void require_not_a_source(const Context& context, const std::string& output) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(disk_path(output), absent)) return;
  require_not_an_input(context, output);
  // Looking at every source of a large game takes a while, and none has such a name.
  if (is_baked_path(path_text(std::filesystem::canonical(disk_path(output), absent)))) return;
  for (const std::string& path : context.files.needed_so_far()) refuse_if_same(path, output);
}

void print_data(std::string_view data, Console& console) {
  if (console.out.is_file()) return console.out.write_exact(data);
  const std::string escaped = escape_for_logs(data);
  console.out.write_exact(escaped);
  if (escaped != data) {
    write_warning(console,
                  "text that a terminal or a CI server would obey is shown as `\\u{…}`; send the "
                  "output to a file to keep it as it is");
  }
}

void write_result(std::string_view text, const std::string& path, Console& console) {
  if (path.empty() || path == "-") return print_data(text, console);
  write_file(paths::normal(path), text);
}

}  // namespace cine::cli
