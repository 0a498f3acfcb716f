#pragma once

#include "validate/flow/witness.hpp"

namespace cine::validate {

/// Bakes the assets of a witness and plays it on the runtime. Returns whether each play enters the
/// nodes that it should. The assets must have their bounds.
/// If the witness `gets_stuck`, its last play may also be cut short as one that never ends.
bool replays(const flow::Witness& witness, bool gets_stuck);

/// Whether `cine play --state` would stop one of these plays at a silent cycle. Each must be one
/// that comes to an end.
bool stop_at_silent_cycle(std::span<const flow::Route> plays);

}  // namespace cine::validate
