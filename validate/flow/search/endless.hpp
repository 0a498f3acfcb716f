#pragma once

#include "validate/flow/search/backward_search.hpp"

namespace cine::flow {

/// Finds the states from which a play can go round for ever, without leaving one component of a
/// subgraph of a conversation. The result has every such state, and if the search is not exact or
/// runs out of steps, perhaps more.
class EndlessSearch {
 public:
  EndlessSearch(Solver& solver, const Conversation& conversation, Graph subgraph,
                const Assumptions& assumptions = {});

  /// Gives up once it has ruled out runs of so many steps, which is then all that it can promise.
  void solve(std::size_t longest_run = SIZE_MAX);

  /// No run that the search has ruled out has more steps than this.
  std::size_t longest_ruled_out() const { return longest_ruled_out_; }

  const DiagramsByLocation& states() const { return states_; }
  const Components& components() const { return components_; }
  const Imprecision& imprecision() const { return imprecision_; }

  /// The steps that such a play can take again and again. Call it after `solve`.
  Graph repeatable_steps();

 private:
  void find_final_values(std::uint32_t component);
  Diagram before(const Edge& edge);

  Solver& solver_;
  const Conversation& conversation_;
  Assumptions assumptions_;
  Graph graph_;
  Components components_;
  DiagramsByLocation states_;
  std::vector<bool> writes_final_value_;  ///< For each step.
  std::size_t longest_ruled_out_ = 0;
  Imprecision imprecision_;
};

}  // namespace cine::flow
