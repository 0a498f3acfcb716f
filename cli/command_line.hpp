#pragma once

#include "cli/commands/commands.hpp"
#include "cli/lua/house_rules/engine.hpp"

namespace cine::cli {

/// A call of the program, as its arguments ask for it.
struct Invocation {
  driver::Request request{lua_engine()};
  std::string stdin_name;
  ColorMode color = ColorMode::Auto;
  bool verbose = false;
  std::function<Status(const Context&)> run;
};

/// For help, the version or a wrong call, it prints what is due, and `run` only gives the status.
Invocation parse_command_line(std::vector<std::string> arguments);

}  // namespace cine::cli
