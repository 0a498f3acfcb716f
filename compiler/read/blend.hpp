#pragma once

#include "compiler/read/schema_names.hpp"

// Blend curves, which dialogues and rigs share.

namespace cine::read {

extern const Type kCurve;

/// Either value may be absent, and is then left unset.
wire::Blend read_blend(Decoder& decoder, const Value& curve, const Value& secs);

}  // namespace cine::read
