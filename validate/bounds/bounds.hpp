#pragma once

#include "validate/flow/links.hpp"
#include "validate/flow/prover.hpp"

namespace cine::bounds {

/// The bounds of an asset that was read without errors, over all its entries.
ir::Bounds measure(const ir::Asset& asset, const flow::Links& links, const flow::Prover& prover);

}  // namespace cine::bounds
