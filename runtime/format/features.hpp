#pragma once

#include "runtime/format/fields.hpp"

// The bits of a header's `required_features`. A released bit never changes its meaning.

namespace cine::wire {

/// Variables, expressions, picks, and values in text.
inline constexpr Features kExpressionsFeature = 1U << 0U;

/// One asset plays another.
inline constexpr Features kCallsFeature = 1U << 1U;

/// Commands for the game, whose meaning the story does not know.
inline constexpr Features kCommandsFeature = 1U << 2U;

/// Level dollies and blends, paths and roll for shots and keys, and a scene's own rate.
inline constexpr Features kStylesFeature = 1U << 3U;

}  // namespace cine::wire
