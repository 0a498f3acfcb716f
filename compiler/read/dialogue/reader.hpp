#pragma once

#include "compiler/read/project_config.hpp"
#include "compiler/read/story/symbols.hpp"

namespace cine::read {

/// What a dialogue takes from its project.
struct DialogueDependencies {
  const ProjectConfig* project = nullptr;
  StoryEnvironment story;
};

/// The assets that it plays are only named; linking finds them.
ir::Asset read_dialogue(const syntax::Document& document, std::string_view default_id,
                        const DialogueDependencies& dependencies, Reporter& report);

}  // namespace cine::read
