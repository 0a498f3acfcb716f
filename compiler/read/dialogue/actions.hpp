#pragma once

#include "compiler/read/dialogue/context.hpp"

namespace cine::read::dialogue {

/// None for an action that could not be read at all. `is_valid` is cleared if any part is faulty.
std::optional<ir::Action> read_action(DialogueContext& context, const syntax::Node& node,
                                      bool& is_valid);

}  // namespace cine::read::dialogue
