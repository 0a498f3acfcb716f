#pragma once

#include "validate/flow/state_graph.hpp"

namespace cine::bounds {

/// The bounds of an asset that was read without errors, over all its entries.
ir::Bounds measure(const ir::Asset& asset, const flow::Flow& flow);

}  // namespace cine::bounds
