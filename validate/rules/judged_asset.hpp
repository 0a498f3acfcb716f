#pragma once

#include "compiler/diagnostics/diagnostic.hpp"
#include "compiler/ir/asset.hpp"

namespace cine::validate {

/// One of several assets that a rule judges together, and where its findings go.
using JudgedAsset = std::pair<const ir::Asset*, Diagnostics*>;

}  // namespace cine::validate
