#include "validate/flow/search/solver.hpp"

#include "validate/flow/model/enumeration.hpp"

namespace cine::flow {
namespace {

std::vector<Interval> domains_of(const Program& program) {
  std::vector<Interval> domains;
  domains.reserve(program.by_level.size());
  for (const VariableId id : program.by_level)
    domains.push_back({program.variables[id].low, program.variables[id].high});
  return domains;
}

/// The last value of an interval at which a monotonic function gives what it does at the first.
template <class Function>
std::int64_t end_of_plateau(Interval values, const Function& function) {
  const auto first = function(values.low);
  if (function(values.high) == first) return values.high;
  while (values.high - values.low > 1) {
    const std::int64_t middle = values.low + (values.high - values.low) / 2;
    (function(middle) == first ? values.low : values.high) = middle;
  }
  return values.low;
}

}  // namespace

Solver::Solver(const Program& solved, Work& allowed)
    : program(solved),
      work(allowed),
      diagrams(domains_of(solved), allowed),
      values_(solved.variables.size()) {}

/// The union, over every combination of values of the listed variables, of the states with that
/// combination that `leaf` gives.
template <class Leaf>
Diagram Solver::over_combinations(std::span<const VariableId> listed, const Leaf& leaf) {
  if (listed.empty()) return leaf();
  const Variable& first = program.variables[listed.front()];
  return over_values(listed, {first.low, first.high}, leaf);
}

template <class Leaf>
Diagram Solver::over_values(std::span<const VariableId> listed, Interval values, const Leaf& leaf) {
  const Variable& variable = program.variables[listed.front()];
  if (values.low == values.high) {
    values_[listed.front()] = variable.value_at(values.low);
    const Diagram rest = over_combinations(listed.subspan(1), leaf);
    return diagrams.sum(diagrams.within(variable.level, values), rest);
  }
  const std::int64_t middle = values.low + (values.high - values.low) / 2;
  const Diagram lower = over_values(listed, {values.low, middle}, leaf);
  return diagrams.min(lower, over_values(listed, {middle + 1, values.high}, leaf));
}

/// The values of the pivot for which a comparison holds, with the other variables as in `values_`.
Diagram Solver::compared(TermId comparison, VariableId pivot) {
  const Terms& terms = program.terms;
  work.spend(1);
  if (pivot == kNone) return terms.evaluate(comparison, values_) != 0 ? kAllStates : kNoStates;
  const Variable& variable = program.variables[pivot];
  const auto order_at = [&](std::int64_t coordinate) {
    values_[pivot] = variable.value_at(coordinate);
    return terms.evaluate(terms[comparison].left, values_) <=>
           terms.evaluate(terms[comparison].right, values_);
  };
  Diagram holds = kNoStates;
  for (std::int64_t low = variable.low; low <= variable.high;) {
    const std::int64_t high = end_of_plateau({low, variable.high}, order_at);
    values_[pivot] = variable.value_at(low);
    if (terms.evaluate(comparison, values_) != 0)
      holds = diagrams.min(holds, diagrams.within(variable.level, {low, high}));
    low = high + 1;
  }
  return holds;
}

Diagram Solver::translate(const Term& term, TermId id) {
  if (term.operation == Operation::Not) return diagrams.complement(where(term.left));
  if (is_comparison(term.operation)) {
    const Enumeration plan = enumerate_comparison(program, id).value();
    return over_combinations(plan.listed, [&] { return compared(id, plan.pivot); });
  }
  const Diagram left = where(term.left);
  if (term.operation == Operation::And) return diagrams.sum(left, where(term.right));
  if (term.operation == Operation::Or) return diagrams.min(left, where(term.right));
  const Term& ways = program.terms[term.right];
  const Diagram then = diagrams.sum(left, where(ways.left));
  const Diagram right = diagrams.complement(left);
  return diagrams.min(then, diagrams.sum(right, where(ways.right)));
}

Diagram Solver::where(TermId condition) {
  if (condition <= kTrue) return condition == kTrue ? kAllStates : kNoStates;
  if (const auto known = conditions_.find(condition); known != conditions_.end())
    return known->second;
  // A chain of `If` terms may be of any length, so it is translated from its end, without
  // recursion.
  const auto is_new = [&](TermId id) { return id > kTrue && !conditions_.contains(id); };
  for (std::vector<TermId> open{condition}; !open.empty();) {
    const TermId id = open.back();
    const Term& term = program.terms[id];
    const Term* ways = term.operation == Operation::If ? &program.terms[term.right] : nullptr;
    if (ways != nullptr && (is_new(ways->left) || is_new(ways->right))) {
      open.push_back(is_new(ways->left) ? ways->left : ways->right);
      continue;
    }
    const Diagram translated = translate(term, id);
    conditions_[id] = translated;
    open.pop_back();
  }
  return conditions_[condition];
}

Diagram Solver::where_equal(VariableId variable, double value) {
  const std::int32_t coordinate = program.variables[variable].coordinate_of(value);
  return diagrams.within(program.variables[variable].level, {coordinate, coordinate});
}

/// What an assignment does to its variable, with the listed variables as in `values_`.
Shift Solver::shift_of(const Step& step, bool is_constant) {
  const Variable& variable = program.variables[step.variable];
  const auto result = [&] {
    return variable.coordinate_of(
        variable.after_writing(program.terms.evaluate(step.term, values_), values_[step.variable]));
  };
  if (is_constant) return Shift::to(result());
  const auto result_at = [&](std::int64_t coordinate) {
    values_[step.variable] = variable.value_at(coordinate);
    return result();
  };
  const Interval limits{result_at(variable.low), result_at(variable.high)};
  if (limits.low == limits.high) return Shift::to(limits.low);
  return {limits.low - end_of_plateau({variable.low, variable.high}, result_at), limits};
}

const Solver::Cases& Solver::cases_of(const Step& step) {
  const std::pair key(step.variable, step.term);
  if (const auto known = assignments_.find(key); known != assignments_.end()) return known->second;
  const Variable& variable = program.variables[step.variable];
  std::map<Shift, Diagram> cases;
  values_[step.variable] = variable.start;
  if (program.terms[step.term].type == ValueType::Bool) {
    const Diagram holds = where(step.term);
    cases[Shift::to(variable.coordinate_of(0))] = diagrams.complement(holds);
    Diagram& when_true = cases[Shift::to(variable.coordinate_of(1))];
    when_true = diagrams.min(when_true, holds);
  } else {
    const Enumeration plan = enumerate_assignment(program, step.variable, step.term).value();
    over_combinations(plan.listed, [&] {
      Diagram combination = kAllStates;
      for (const VariableId id : plan.listed)
        combination = diagrams.sum(combination, where_equal(id, values_[id]));
      Diagram& states = cases[shift_of(step, plan.pivot == kNone)];
      states = diagrams.min(states, combination);
      return kNoStates;
    });
  }
  std::erase_if(cases, [](const auto& each) { return each.second.is_empty(); });
  return assignments_[key] = Cases(cases.begin(), cases.end());
}

Diagram Solver::before_assignment(const Step& step, Diagram after, const Assumptions& assumptions,
                                  Imprecision& imprecision) {
  const Variable& variable = program.variables[step.variable];
  const Cases& cases = cases_of(step);
  if (cases.size() > 1 &&
      diagrams.before_shift(after, variable.level, Shift::to(variable.low)) == after)
    return after;
  Diagram exact = kNoStates;
  bool counts = false;
  for (const auto& [shift, states] : cases) {
    exact = diagrams.min(exact,
                         diagrams.sum(states, diagrams.before_shift(after, variable.level, shift)));
    counts = counts || shift.by != 0;
  }
  if (!counts || exact == after || assumptions.side == Assumptions::Side::Sure ||
      !assumptions.merges_far_values)
    return exact;
  Diagram merged =
      diagrams.merge(exact, variable.level, {variable.low, variable.counter.window_low});
  merged = diagrams.merge(merged, variable.level, {variable.counter.window_high, variable.high});
  if (merged != exact && imprecision.counter == kNone) imprecision.counter = step.variable;
  return merged;
}

Diagram Solver::before(const Conversation& conversation, const Step& step, Diagram after,
                       const Assumptions& assumptions, Imprecision& imprecision) {
  if (after.is_empty() || step.timing > assumptions.timing) return kNoStates;
  const bool depends_on_state = after.node != kAllStates.node;
  if (depends_on_state && step.writes() && program.variables[step.variable].is_tracked) {
    const Level level = program.variables[step.variable].level;
    if (step.action == Step::Action::Assign) {
      after = before_assignment(step, after, assumptions, imprecision);
    } else if (const Diagram any = diagrams.forget(after, level);
               step.action == Step::Action::Choose) {
      after = any;
    } else if (any != after) {
      if (imprecision.estimate == nullptr)
        imprecision = {&conversation, &step, imprecision.counter};
      after = assumptions.side == Assumptions::Side::Possible
                  ? any
                  : diagrams.complement(diagrams.forget(diagrams.complement(after), level));
    }
  }
  return after.is_empty() ? after : diagrams.sum(where(step.guard), after);
}

}  // namespace cine::flow
