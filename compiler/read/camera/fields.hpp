#pragma once

#include "compiler/read/fields.hpp"

namespace cine::read::camera {

extern const Table kRig;
extern const Table kTrack;

/// A modifier's own settings follow this many that all have, in the order in which they are baked.
inline constexpr std::size_t kSharedModifierFields = 4;

}  // namespace cine::read::camera
