#pragma once

#include "validate/flow/effort.hpp"
#include "validate/flow/findings.hpp"

namespace cine::flow {

/// Adds the cycles with no line or choice that plays of the game can go round for ever, or for so
/// long that the runtime ends the play. A cycle that `verdict` has as a trap is left out.
void prove_no_silent_cycles(const Program& program, std::uint32_t index, Effort& effort,
                            StuckVerdict& verdict);

}  // namespace cine::flow
