#pragma once

#include "validate/flow/findings.hpp"

namespace cine::flow {

/// The choices of a conversation's own asset that a real play has been found to fall through. The
/// search is brief, as these stop no play.
std::vector<StuckPlay> find_fall_throughs(const Program& program, std::uint32_t index);

}  // namespace cine::flow
