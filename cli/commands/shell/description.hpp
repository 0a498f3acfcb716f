#pragma once

#include <string>
#include <vector>

// The command line as data, from which the man page and the completions are made.

namespace cine::cli {

struct FlagDescription {
  std::vector<std::string> names;  ///< With dashes, unless it is positional.
  std::string value;               ///< What it takes, as `FILE` or `text|json`; empty for nothing.
  std::string about;

  bool is_positional() const { return !names.front().starts_with('-'); }
};

struct CommandDescription {
  std::string name;
  std::string about;
  std::vector<FlagDescription> flags;
  std::vector<std::string> examples;
};

using ProgramDescription = std::vector<CommandDescription>;

/// The man page in roff, for section 1.
std::string man_page(const ProgramDescription& commands);

/// `shell` is `bash`, `zsh` or `fish`.
std::string completions(const ProgramDescription& commands, std::string_view shell);

}  // namespace cine::cli
