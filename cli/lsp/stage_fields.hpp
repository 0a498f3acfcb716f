#pragma once

#include "compiler/read/fields.hpp"

// The part of a game's scene file that cine goes by. The rest is the game's, so nothing is checked
// against these tables.

namespace cine::lsp {

extern const read::Table kStageFields;

/// What a stage's `actors` holds, and the whole of its `actorsFile`.
extern const read::Type kStageActors;

}  // namespace cine::lsp
