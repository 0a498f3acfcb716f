#pragma once

#include "validate/schedule/timeline.hpp"

namespace cine::schedule {

/// The cues of a node's text and of its timeline together, in the order and at the times at which
/// they fire when nobody presses and every task is done at once.
std::vector<Firing> all_firings(const ir::Asset& asset, const ir::Node& node);

}  // namespace cine::schedule
