#pragma once

#include "validate/flow/model/program.hpp"

// Diagrams do no arithmetic. To follow a term, the prover evaluates it with the runtime's own
// arithmetic for every combination of values of its variables but one. That one, the pivot, may
// have any range, as long as the term only rises or only falls with it: bisection then finds where
// the result changes.

namespace cine::flow {

struct Enumeration {
  std::vector<VariableId> listed;
  VariableId pivot = kNone;
};

/// Returns none if there would be too many combinations, or if a variable is not tracked.
std::optional<Enumeration> enumerate_comparison(const Program& program, TermId comparison);

/// Likewise. The pivot is the target, where the value is that plus or minus something else.
std::optional<Enumeration> enumerate_assignment(const Program& program, VariableId target,
                                                TermId value);

}  // namespace cine::flow
