#pragma once

#include "validate/flow/model/state.hpp"
#include "validate/flow/search/diagrams.hpp"

namespace cine::flow {

/// How a search deals with what it cannot follow exactly.
struct Assumptions {
  enum class Side : std::uint8_t {
    Possible,  ///< Its result has every state that it should, and perhaps more.
    Sure,      ///< Its result has only states that it should, and perhaps not all.
  };

  Side side = Side::Possible;
  Step::Timing timing = Step::Timing::OtherOrder;  ///< It takes steps up to this one.

  /// On the `Possible` side, whether all values on one side of a counter's window count as one.
  /// That makes every search end.
  bool merges_far_values = true;
};

/// The first approximations that have made a difference to a search.
struct Imprecision {
  const Conversation* conversation = nullptr;  ///< That of `estimate`.
  const Step* estimate = nullptr;
  VariableId counter = kNone;

  bool any() const { return estimate != nullptr || counter != kNone; }
};

/// The meaning of a program's terms and steps, as diagrams.
class Solver {
 public:
  Solver(const Program& solved, Work& allowed);

  /// The states in which a tracked condition holds.
  Diagram where(TermId condition);

  /// Gives each state from which a step can be taken the cost that `after` has for its result.
  Diagram before(const Conversation& conversation, const Step& step, Diagram after,
                 const Assumptions& assumptions, Imprecision& imprecision);

  /// The states in which a variable has this value.
  Diagram where_equal(VariableId variable, double value);

  bool contains(Diagram states, const State& state) const {
    return diagrams.cost_at(states, state.point()).has_value();
  }

  const Program& program;
  Work& work;
  Diagrams diagrams;

 private:
  /// An assignment is a shift of its variable, which may differ from one set of states to another.
  using Cases = std::vector<std::pair<Shift, Diagram>>;

  Diagram translate(const Term& term, TermId id);
  Diagram compared(TermId comparison, VariableId pivot);
  Shift shift_of(const Step& step, bool is_constant);
  const Cases& cases_of(const Step& step);
  Diagram before_assignment(const Step& step, Diagram after, const Assumptions& assumptions,
                            Imprecision& imprecision);

  template <class Leaf>
  Diagram over_combinations(std::span<const VariableId> listed, const Leaf& leaf);
  template <class Leaf>
  Diagram over_values(std::span<const VariableId> listed, Interval values, const Leaf& leaf);

  std::unordered_map<TermId, Diagram> conditions_;
  std::map<std::pair<VariableId, TermId>, Cases> assignments_;
  std::vector<double> values_;  ///< The combination that is being evaluated.
};

}  // namespace cine::flow
