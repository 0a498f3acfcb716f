#pragma once

#include <functional>
#include <set>

#include "validate/flow/search/solver.hpp"

// Explains why a condition never holds, by the few values that its variables are ever given.

namespace cine::flow {

class ValueSets {
 public:
  /// Only the `live` steps are taken to write anything. If that is null, every step is.
  ValueSets(const Program& program, const LiveSteps* live);

  /// The variables whose values together rule out all of `states`, with none to spare. It is empty
  /// if these sets of values do not. `read` are those of the condition that `states` come from.
  std::vector<VariableId> ruling_out(Solver& solver, Diagram states,
                                     std::vector<VariableId> read) const;

  /// Says which values each variable has, as in "`stage` is only ever 0, 1 or 2".
  std::vector<std::string> describe(std::span<const VariableId> variables) const;

 private:
  const Program& program_;
  /// Empty for a variable that is given anything but constants.
  std::vector<std::set<double>> values_;
};

}  // namespace cine::flow
