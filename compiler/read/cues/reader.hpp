#pragma once

#include "compiler/read/cues/stage.hpp"
#include "compiler/read/project_config.hpp"
#include "compiler/read/set.hpp"

namespace cine::read {

/// What a cue sheet takes from outside itself.
struct SheetDependencies {
  /// Every stage must be able to play it; the first gives what is baked.
  std::vector<const Stage*> stages;
  const ProjectConfig* project = nullptr;
  const Set* set = nullptr;

  bool takes_defaults() const { return project != nullptr && project->has_cue_defaults; }
  const Stage* first_stage() const { return stages.empty() ? nullptr : stages.front(); }
};

/// Returns `type`, with the project's custom kinds added if it is the type of a cue. `project` may
/// be null.
Type with_custom_cues(const ProjectConfig* project, const Type& type);

/// A cue sheet becomes one node, whose waits hold its cue clock.
ir::Asset read_cue_sheet(const syntax::Document& document, std::string_view default_id,
                         const SheetDependencies& dependencies, Reporter& report);

}  // namespace cine::read
