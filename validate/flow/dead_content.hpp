#pragma once

#include <functional>

#include "validate/flow/findings.hpp"

namespace cine::flow {

/// The causes of content that links lead to but no play does, in the assets that `is_reported`
/// accepts.
std::vector<DeadContent> find_dead_content(
    const Program& program, const LiveSteps& live,
    const std::function<bool(const ir::Asset&)>& is_reported);

}  // namespace cine::flow
