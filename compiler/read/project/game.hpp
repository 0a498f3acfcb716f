#pragma once

#include "compiler/ir/game.hpp"
#include "compiler/read/project_config.hpp"
#include "compiler/read/story/symbols.hpp"

namespace cine::read {

/// Compiles the conditions of a project's `conversations` and `goals`. The result borrows from the
/// project. Whether the conversations exist is left to whoever has the assets.
ir::Game read_game(const ProjectConfig& project, const StoryEnvironment& environment,
                   Reporter& report);

}  // namespace cine::read
