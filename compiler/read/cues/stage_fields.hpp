#pragma once

#include "compiler/read/schema_names.hpp"

// The part of a game's scene file that cine reads; the rest is the game's. Any one field may come
// from another layer, so few are required.

namespace cine::read::stage {

extern const Table kStage;
extern const Table kSettings;  ///< `world.cutscene`.
extern const Table kActor;

/// What `actors` holds, and the whole of an `actorsFile`.
extern const Type kActors;

}  // namespace cine::read::stage
