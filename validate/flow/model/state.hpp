#pragma once

#include "validate/flow/model/program.hpp"

// Running a program with real values, which approximates nothing.

namespace cine::flow {

/// One step that a play has taken.
struct Move {
  std::uint32_t step = 0;
  double value = 0;  ///< What the step chose, if it chooses.
};

/// One conversation as it was played, which may stop short of the end.
struct Play {
  std::uint32_t conversation = 0;
  std::vector<Move> moves;
};

/// Plays in a row, from a new game. All but the last have come to their end.
using Trace = std::vector<Play>;

/// The value of every variable.
class State {
 public:
  /// The state of a new game.
  explicit State(const Program& program);

  double operator[](VariableId variable) const { return values_[variable]; }
  std::span<const double> values() const { return values_; }

  /// The coordinates of the variables, by level.
  std::span<const std::int32_t> point() const { return point_; }

  void set(VariableId id, double value);

  /// Whether a real play can take the step now.
  bool allows(const Step& step) const;

  /// What the step would leave in its variable. `chosen` is for a step that chooses.
  double result_of(const Step& step, double chosen) const;

  void take(const Step& step, double chosen) {
    if (step.writes()) set(step.variable, result_of(step, chosen));
  }

  /// Takes the moves of a play. Returns false, part of the way through, if one is not allowed.
  bool replay(const Play& play);

  /// A hash of the values that can have a bearing on the rest of a play.
  std::uint64_t hash() const { return hash_; }

  /// Lets any open way of a pick by least seen be taken, as some counts of views would.
  bool ignores_turns = false;

 private:
  const Program* program_;
  std::vector<double> values_;
  std::vector<std::int32_t> point_;
  std::uint64_t hash_ = 0;
};

/// Where a play has come to.
LocationId location_after(const Program& program, const Play& play);

}  // namespace cine::flow
