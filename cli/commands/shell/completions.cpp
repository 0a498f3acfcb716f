#include <algorithm>
#include <fmt/core.h>

#include "cli/commands/shell/description.hpp"

namespace cine::cli {
namespace {

/// The flag's possible values, separated by spaces; empty if it takes any value.
std::string choices_of(const FlagDescription& flag) {
  std::string choices = flag.value.find('|') != std::string::npos ? flag.value : "";
  std::ranges::replace(choices, '|', ' ');
  return choices;
}

/// Removes the characters that one of the shells would take for syntax inside single quotes.
std::string shell_safe(std::string about) {
  std::erase_if(about, [](char letter) {
    return std::string_view("'`[]:\\").find(letter) != std::string_view::npos;
  });
  return about;
}

std::string bash_case(const CommandDescription& command) {
  std::string names;
  std::string values;
  std::string operands;
  for (const FlagDescription& flag : command.flags) {
    if (flag.is_positional()) operands = choices_of(flag);
    for (const std::string& name : flag.is_positional() ? std::vector<std::string>{} : flag.names) {
      names += fmt::format(" {}", name);
      if (!flag.value.empty())
        values += fmt::format("        {}) words='{}' ;;\n", name, choices_of(flag));
    }
  }
  return fmt::format(
      "    {})\n      case $previous in\n{}        *) words='{}'; [[ $current != -* ]] || "
      "words='--help{}' ;;\n      esac\n      ;;\n",
      command.name, values, operands, names);
}

std::string bash_completions(const ProgramDescription& commands) {
  std::string names;
  std::string cases;
  for (const CommandDescription& command : commands) {
    names += fmt::format(" {}", command.name);
    cases += bash_case(command);
  }
  return fmt::format(R"(_cine() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} words=
  case ${{COMP_WORDS[1]}} in
{}  esac
  [[ $COMP_CWORD -gt 1 ]] || words='--help --version{}'
  read -r -d '' -a COMPREPLY < <(compgen -W "$words" -- "$current")
  return 0
}}
complete -o default -F _cine cine
)",
                     cases, names);
}

std::string zsh_case(const CommandDescription& command) {
  std::string lines = fmt::format("  {}) _arguments", command.name);
  for (const FlagDescription& flag : command.flags) {
    const std::string choices = choices_of(flag);
    const std::string action = choices.empty() ? "_files" : fmt::format("({})", choices);
    for (const std::string& name : flag.names) {
      const std::string value = flag.value.empty() ? "" : fmt::format(":value:{}", action);
      lines += flag.is_positional()
                   ? fmt::format(" \\\n    '*:{}:{}'", name, action)
                   : fmt::format(" \\\n    '*{}[{}]{}'", name, shell_safe(flag.about), value);
    }
  }
  return lines + " ;;\n";
}

std::string zsh_completions(const ProgramDescription& commands) {
  std::string listed;
  std::string cases;
  for (const CommandDescription& command : commands) {
    listed += fmt::format("  '{}:{}'\n", command.name, shell_safe(command.about));
    cases += zsh_case(command);
  }
  return fmt::format(R"(#compdef cine
local -a cine_commands=(
{})
if (( CURRENT == 2 )); then
  _describe command cine_commands
  return
fi
shift words
(( CURRENT-- ))
case $words[1] in
{}esac
)",
                     listed, cases);
}

std::string fish_flag(const FlagDescription& flag) {
  std::string line;
  for (const std::string& name : flag.names) {
    if (name.starts_with('-'))
      line += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
  }
  const std::string choices = choices_of(flag);
  if (!flag.value.empty() && !flag.is_positional()) line += " -r";
  if (!choices.empty()) line += fmt::format(" -f -a '{}'", choices);
  return line;
}

std::string fish_completions(const ProgramDescription& commands) {
  std::string lines;
  for (const CommandDescription& command : commands) {
    lines += fmt::format("complete -c cine -n __fish_use_subcommand -f -a {} -d '{}'\n",
                         command.name, shell_safe(command.about));
    for (const FlagDescription& flag : command.flags) {
      if (fish_flag(flag).empty()) continue;
      lines += fmt::format("complete -c cine -n '__fish_seen_subcommand_from {}'{} -d '{}'\n",
                           command.name, fish_flag(flag), shell_safe(flag.about));
    }
  }
  return lines;
}

}  // namespace

std::string completions(const ProgramDescription& commands, std::string_view shell) {
  if (shell == "bash") return bash_completions(commands);
  return shell == "zsh" ? zsh_completions(commands) : fish_completions(commands);
}

}  // namespace cine::cli
