#pragma once

#include "cli/commands/commands.hpp"
#include "validate/driver/compilation.hpp"

// Checks of the arguments that several commands take.

namespace cine::cli {

/// The built-in or house rule of this name. Throws a `Failure` if there is none.
const Rule& require_rule(std::string_view name, std::span<const Rule* const> house);

/// The request's only path. Throws a `Failure` for none, several, a folder or a project file.
/// It may be a folder that holds one Yarn asset.
const std::string& single_path(const Context& context);

/// The unit that `single_path` stands for.
const driver::Unit& single_unit(const driver::Compilation& compilation);

}  // namespace cine::cli
