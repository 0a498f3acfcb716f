#pragma once

#include "validate/flow/witness.hpp"

namespace cine::validate {

/// Bakes the assets of a witness and plays it on the runtime. Returns whether each play enters the
/// nodes that it should. The assets must have their bounds.
bool replays(const flow::Witness& witness);

}  // namespace cine::validate
