#include "validate/flow/goals.hpp"

#include "validate/flow/doubts.hpp"
#include "validate/flow/search/reach.hpp"
#include "validate/flow/value_sets.hpp"

namespace cine::flow {
namespace {

using Side = Assumptions::Side;
using Outcome = GoalVerdict::Outcome;

/// One attempt at a goal, with one solver.
class GoalProof {
 public:
  GoalProof(const Program& program, const Conversation& goal, Work& work, std::int64_t steps,
            Imprecision& imprecision)
      : program_(program),
        goal_(goal),
        solver_(program, work),
        diagrams_(solver_.diagrams),
        steps_(steps),
        imprecision_(imprecision) {}

  GoalVerdict run(const LiveSteps& live) {
    surely_met_ = where_met(Side::Sure);
    possibly_met_ = where_met(Side::Possible);
    if (solver_.contains(surely_met_, State(program_))) return {};
    std::vector<Diagram> unproved;
    for (const Diagram part :
         surely_met_ == possibly_met_ ? parts_of(surely_met_) : std::vector{surely_met_}) {
      if (!stays_within_reach(part))
        unproved.push_back(surely_met_ == possibly_met_ ? part : possibly_met_);
    }
    if (unproved.empty()) return {};
    for (const Diagram part : unproved) {
      if (is_out_of_reach({.between = part})) return unreachable(live);
    }
    if (possibly_met_ != unproved.front() && is_out_of_reach({.between = possibly_met_}))
      return unreachable(live);
    GoalVerdict verdict{Outcome::Unproved};
    for (const Diagram part : unproved) {
      if (verdict.outcome == Outcome::Unproved)
        solver_.work.attempt(4 * steps_, [&] { verdict = find_loss(part); });
    }
    return verdict;
  }

 private:
  Diagram where_met(Side side) {
    BackwardSearch search(solver_, {.assumptions = {side}});
    search.add_target(goal_, Conversation::kEnd, kAllStates);
    search.solve(goal_);
    note(search);
    return search.at(goal_, Conversation::kBegin);
  }

  void note(const BackwardSearch& search) {
    if (!imprecision_.any()) imprecision_ = search.imprecision();
  }

  /// Whether no step of the game leads out of some states.
  bool is_kept_for_good(Diagram states, VariableId variable) {
    for (const std::uint32_t writer : program_.writers[variable]) {
      const Conversation& conversation = program_.conversations[writer];
      solver_.work.spend(conversation.steps.size() / 16);
      for (const Step& step : conversation.steps) {
        if (step.variable != variable) continue;
        Imprecision ignored;
        const Diagram leaving = solver_.before(conversation, step, diagrams_.complement(states),
                                               {.merges_far_values = false}, ignored);
        if (!diagrams_.sum(states, leaving).is_empty()) return false;
      }
    }
    return true;
  }

  /// Splits off each condition on one variable that can never be undone, such as a flag that is
  /// never cleared. A play can meet those one after another and then the rest, so each can be
  /// proved by itself, which is far less work.
  std::vector<Diagram> parts_of(Diagram goal) {
    if (goal.is_empty()) return {goal};
    const State start(program_);
    std::vector<std::int32_t> point(start.point().begin(), start.point().end());
    diagrams_.move_to_cheapest(goal, point);
    std::vector<Diagram> parts;
    for (const Level level : diagrams_.census(goal).levels) {
      Diagram part = kNoStates;
      for (const Diagrams::Stretch& stretch : diagrams_.along(goal, point, level))
        part = diagrams_.min(part, diagrams_.within(level, stretch.values));
      const Diagram rest = diagrams_.forget(goal, level);
      if (diagrams_.sum(part, rest) != goal || !is_kept_for_good(part, program_.by_level[level]))
        continue;
      parts.push_back(part);
      goal = rest;
    }
    if (goal != kAllStates) parts.push_back(goal);
    return parts;
  }

  bool is_out_of_reach(const Target& target) {
    return proves_out_of_reach(solver_, target, steps_, imprecision_);
  }

  bool stays_within_reach(Diagram part) {
    BackwardSearch search(solver_, {.assumptions = {Side::Sure, Step::Timing::LateAnswer}});
    search.add_target_between(part);
    solver_.work.attempt(steps_, [&] { search.solve_game(false); });
    note(search);
    const Diagram lost = diagrams_.complement(search.between());
    // Only plays that have not met the goal count. Saying so takes more variables, so it comes
    // second.
    return is_out_of_reach({.between = lost}) ||
           is_out_of_reach({.between = lost, .allowed_between = diagrams_.complement(surely_met_)});
  }

  GoalVerdict unreachable(const LiveSteps& live) {
    GoalVerdict verdict{Outcome::Unreachable};
    const ValueSets sets(program_, &live);
    const std::vector<VariableId> read =
        goal_.steps.empty() ? std::vector<VariableId>{}
                            : program_.terms.variables_of(goal_.steps.back().guard);
    solver_.work.attempt(steps_, [&] {
      verdict.reasons = sets.describe(sets.ruling_out(solver_, possibly_met_, read));
    });
    return verdict;
  }

  GoalVerdict find_loss(Diagram part) {
    BackwardSearch within_reach(solver_, {});
    within_reach.add_target_between(part);
    if (!within_reach.solve_game(false)) return {Outcome::Unreachable};
    const Target lost{.between = diagrams_.complement(within_reach.between()),
                      .allowed_between = diagrams_.complement(possibly_met_)};
    std::optional<Trace> trace = find_trace(solver_, lost, steps_);
    if (!trace) trace = find_trace_at_random(solver_, lost, steps_);
    return trace ? blame(std::move(*trace), within_reach) : GoalVerdict{Outcome::Unproved};
  }

  /// Finds the step after which the goal is out of reach, and ends the trace with that play.
  GoalVerdict blame(Trace trace, const BackwardSearch& within_reach) const {
    State state(program_);
    std::size_t plays = 0;
    for (State after = state;
         after.replay(trace[plays]) && solver_.contains(within_reach.between(), after);
         state = after)
      ++plays;
    trace.resize(plays + 1);
    const Conversation& conversation = program_.conversations[trace.back().conversation];
    GoalVerdict verdict{.outcome = Outcome::Lost, .witness = witness_of(program_, trace)};
    for (const Move& move : trace.back().moves) {
      const Step& step = conversation.steps[move.step];
      const Location& from = conversation.locations[step.from];
      if (from.asset != nullptr) {
        verdict.asset = from.asset;
        verdict.place = place_of(conversation, step);
        // Merely starting the conversation may lose the goal, and then its first node is to blame.
        if (!solver_.contains(within_reach.at(conversation, step.from), state)) break;
      }
      state.take(step, move.value);
      if (from.asset != nullptr && !solver_.contains(within_reach.at(conversation, step.to), state))
        break;
    }
    return verdict;
  }

  const Program& program_;
  const Conversation& goal_;
  Solver solver_;
  Diagrams& diagrams_;
  std::int64_t steps_;
  Imprecision& imprecision_;
  Diagram surely_met_;
  Diagram possibly_met_;
};

}  // namespace

GoalVerdict prove_goal(const Program& program, std::uint32_t goal, Effort& effort,
                       const LiveSteps& live) {
  GoalVerdict verdict{Outcome::Unproved};
  Imprecision imprecision;
  const bool is_settled = effort.settle(400'000, [&](Work& work, std::int64_t steps) {
    verdict = GoalProof(program, program.goals[goal], work, steps, imprecision).run(live);
    return verdict.outcome != Outcome::Unproved;
  });
  if (!is_settled) verdict.doubt = doubt_from(program, imprecision, nullptr, kNone);
  return verdict;
}

}  // namespace cine::flow
