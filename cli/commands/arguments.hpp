#pragma once

#include "cli/commands/commands.hpp"

// Checks of the arguments that several commands take.

namespace cine::cli {

/// The built-in or house rule of this name. Throws a `Failure` if there is none.
const Rule& require_rule(std::string_view name, std::span<const Rule* const> house);

/// The request's only path. Throws a `Failure` for none, several, a folder or a project file.
const std::string& single_path(const Context& context);

}  // namespace cine::cli
