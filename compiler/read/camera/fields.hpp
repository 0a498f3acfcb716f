#pragma once

#include "compiler/read/schema_names.hpp"

namespace cine::read::camera {

extern const Table kRig;
extern const Table kTrack;

/// The fields of a volume and of an obstacle, whose shapes are read alike.
extern const std::array<const Table*, 2> kShapeTables;

/// A modifier's own settings follow this many that all have, in the order in which they are baked.
inline constexpr std::size_t kSharedModifierFields = 4;

}  // namespace cine::read::camera
