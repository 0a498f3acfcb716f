#pragma once

#include "compiler/read/schema_names.hpp"

// Blend curves, which dialogues and rigs share.

namespace cine::read {

extern const Type kCurve;

/// Reads a blend. If the curve or the time is absent, that part is left unset.
wire::Blend read_blend(Decoder& decoder, const Value& curve, const Value& secs);

inline constexpr Field kLevelField{
    "level", &types::kFlag, kOptional,
    "Whether the blend keeps the horizon level, and the new camera's target in view.", 0};

}  // namespace cine::read
