#include <cstdlib>
#include <iostream>

#include "cli/command_line.hpp"
#include "cli/commands/shell/argument_files.hpp"
#include "cli/platform/heap.hpp"
#include "cli/platform/process.hpp"
#include "cli/platform/signals.hpp"
#include "cli/report/messages.hpp"
#include "compiler/base/log.hpp"
#include "compiler/base/paths.hpp"

namespace {

using namespace cine;
using namespace cine::cli;

/// Any argument may be a path, except the values of the options that take free text.
std::vector<std::string> with_own_paths(std::vector<std::string> arguments) {
  constexpr std::array<std::string_view, 4> kTextOptions{"--answer", "--filter", "--flag",
                                                         "--function"};
  const auto takes_text = [&](std::string_view option) {
    return std::ranges::count(kTextOptions, option.substr(0, option.find('='))) > 0;
  };
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const bool is_value = index > 0 && std::ranges::count(kTextOptions, arguments[index - 1]) > 0;
    if (!is_value && !takes_text(arguments[index])) arguments[index] = own_path(arguments[index]);
  }
  return arguments;
}

/// Makes standard input the content of the file that `--stdin-name` names.
void use_standard_input(Invocation& call, cine::Files& files) {
  std::vector<std::string>& paths = call.request.paths;
  if (call.stdin_name.empty()) {
    if (std::ranges::count(paths, "-") == 0) return;
    throw Failure(Status::WrongCall,
                  "`-` needs `--stdin-name`, which tells its syntax and its project");
  }
  std::erase(paths, "-");
  paths.insert(paths.begin(), call.stdin_name);
  files.set_unsaved(cine::paths::normal(call.stdin_name), read_standard_input());
}

Status run(const std::vector<std::string>& arguments, cine::Files& files) {
  Console console{{stdout, ColorMode::Auto}, {stderr, ColorMode::Auto}};
  Status status = Status::WrongCall;
  try {
    Invocation call = parse_command_line(with_own_paths(expand_argument_files(arguments)));
    console = {{stdout, call.color}, {stderr, call.color}};
    if (call.verbose) enable_verbose_log();
    if (console.err.is_terminal()) call.request.workers.show_progress = show_status_line;
    use_standard_input(call, files);
    status = call.run({files, console, call.request});
  } catch (const Failure& failure) {
    status = failure.status();
    write_error(console, failure.what());
  }
  console.out.flush();
  console.err.flush();
  return status;
}

}  // namespace

int main(int count, char** arguments) {
  set_up_signals();
  set_up_streams();
  tune_heap();
  try {
    cine::Files files;
    // Returning would free the files and their compilations, which takes a tenth of a large build's
    // time.
    std::exit(static_cast<int>(run({arguments + 1, arguments + count}, files)));
  } catch (const std::bad_alloc&) {
    std::cerr << "error: out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << "error: " << escape_log_commands(printable(error.what())) << '\n';
  }
  return static_cast<int>(Status::WrongCall);
}
