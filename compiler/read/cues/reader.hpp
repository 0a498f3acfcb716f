#pragma once

#include "compiler/read/cues/stage.hpp"
#include "compiler/read/project/project.hpp"

namespace cine::read {

/// What a cue sheet takes from outside itself.
struct Surroundings {
  /// Every stage must be able to play it; the first gives what is baked.
  std::vector<const Stage*> stages;
  const Project* project = nullptr;
};

/// A cue sheet becomes one node, whose waits hold its cue clock.
ir::Asset read_cue_sheet(syntax::Document& document, std::string_view default_id,
                         const Surroundings& surroundings, Reporter& report);

}  // namespace cine::read
