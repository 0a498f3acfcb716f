#pragma once

#include "validate/flow/findings.hpp"

namespace cine::flow {

/// Unfolds a program's first conversation. Returns none if that takes more than `most_ways`.
std::optional<Offers> unfold_offers(const Program& program, std::size_t most_ways);

}  // namespace cine::flow
