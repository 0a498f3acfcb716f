#pragma once

#include "cli/commands/commands.hpp"
#include "cli/lua/house_rules/engine.hpp"

namespace cine::cli {

/// The parsed command line.
struct Invocation {
  driver::Request request{lua_engine()};
  std::string stdin_name;
  ColorMode color = ColorMode::Auto;
  bool verbose = false;
  std::function<Status(const Context&)> run;
};

/// For `--help`, `--version` or a wrong call, this prints the answer, and the result's `run` only
/// returns the exit status.
Invocation parse_command_line(std::vector<std::string> arguments);

}  // namespace cine::cli
