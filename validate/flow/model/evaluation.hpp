#pragma once

#include <set>

#include "validate/flow/model/variable_table.hpp"

namespace cine::flow {

/// Turns the expressions that the runtime evaluates at one moment, such as the conditions of one
/// choice, into terms. Its `preparations` must be taken before those terms are used.
///
/// A function gives one result for the same arguments within that moment, and any result later.
class Evaluation {
 public:
  Evaluation(VariableTable& variables, const ir::Asset& asset)
      : variables_(variables), terms_(variables.program().terms), asset_(asset) {}

  /// A term with exactly the expression's meaning.
  TermId value(wire::ExpressionId id);

  /// A term that is true when both hold.
  TermId condition(wire::Condition tests, wire::ExpressionId guard);

  /// The same condition in a form that diagrams can follow. A comparison that they cannot is read
  /// from an input, which estimates whether its left side is less, equal or greater.
  TermId tracked(TermId condition);

  bool has_draws() const { return draws_ > 0; }

  /// Says that the runtime evaluates this term next, so that a witness has its dice and functions.
  void record(TermId term);

  /// Steps with no locations, which give the inputs their values.
  std::vector<Step> preparations() const;

 private:
  struct Call {
    TermId arguments = kNone;
    VariableId input = kNone;
    TermId result = kNone;
  };

  TermId as_condition(TermId term);
  TermId from_tests(wire::Condition first);
  TermId dice(const wire::Expression& expression);
  TermId call(const wire::Expression& expression);
  TermId are_equal(TermId arguments, TermId others);
  TermId tracked_by_cases(TermId condition);
  TermId estimated(TermId comparison);
  void draw(VariableId input);

  VariableTable& variables_;
  Terms& terms_;
  const ir::Asset& asset_;
  TermId bound_ = kFalse;
  std::uint32_t draws_ = 0;
  std::vector<Step> choices_;
  std::vector<Step> estimates_;
  std::vector<TermId> recorded_;
  std::map<std::uint32_t, std::vector<Call>> calls_;  ///< By function.
  std::set<TermId> shared_results_;  ///< The `If` terms that choose among the results of calls.
  std::map<std::pair<TermId, TermId>, VariableId> orders_;  ///< By the two sides.
};

}  // namespace cine::flow
