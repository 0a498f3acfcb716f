#pragma once

#include "compiler/read/dialogue/context.hpp"

namespace cine::read::dialogue {

/// Fills in a node's embedded cues, its timeline and its end, from `events`, `actions` and
/// `timeline`.
void read_node_cues(DialogueContext& context, const Record& fields,
                    const DialogueContext::AddedText& text, ir::Node& node);

}  // namespace cine::read::dialogue
