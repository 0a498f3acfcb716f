#include <fmt/core.h>

#include "cine/cine.h"
#include "cli/commands/shell/description.hpp"

namespace cine::cli {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char letter : text) {
    escaped += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : std::string(1, letter);
  }
  return escaped;
}

std::string command_section(const CommandDescription& command) {
  std::string page = fmt::format(".SS cine {}\n{}.\n", command.name, roff(command.about));
  for (const FlagDescription& flag : command.flags) {
    std::string names;
    for (const std::string& name : flag.names)
      names += fmt::format("{}\\fB{}\\fR", names.empty() ? "" : ", ", roff(name));
    page += fmt::format(".TP\n{} \\fI{}\\fR\n{}.\n", names, roff(flag.value), roff(flag.about));
  }
  page += ".PP\n.EX\n";
  for (const std::string& example : command.examples) page += roff(example) + '\n';
  return page + ".EE\n";
}

}  // namespace

std::string man_page(const ProgramDescription& commands) {
  std::string page = fmt::format(R"(.TH CINE 1 "" "cine {}"
.SH NAME
cine \- check, bound, bake and play game cutscenes and dialogue
.SH SYNOPSIS
\fBcine\fR \fICOMMAND\fR [\fIFLAG\fR...] [\fIPATH\fR...]
.SH DESCRIPTION
cine reads scenes, cue sheets, dialogues and camera rigs in YAML, JSON or RON.
With no path, a command takes the sources of the nearest \fIcine.yaml\fR, or else the current folder.
An argument \fB@\fIFILE\fR stands for the lines of that file.
.SH COMMANDS
)",
                                 cine_version());
  for (const CommandDescription& command : commands) page += command_section(command);
  return page + R"(.SH EXIT STATUS
0 for success, with or without warnings; 1 for faulty content or a failed test;
2 for a wrong call, or a path that cannot be read or written.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Unless it is empty, turns colour off.
.SH SEE ALSO
The manual, in \fIshare/doc/cine\fR.
)";
}

}  // namespace cine::cli
