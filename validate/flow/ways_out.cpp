#include "validate/flow/ways_out.hpp"

#include <numeric>

#include "validate/flow/cycles.hpp"
#include "validate/flow/doubts.hpp"
#include "validate/flow/search/random_play.hpp"
#include "validate/flow/search/reach.hpp"

// A state is doomed if no end can be reached from it. An empty choice is doomed too, so one search
// for doomed states covers both faults. After each fault, its place counts as an exit, and the
// search is made again for the next.

namespace cine::flow {
namespace {

constexpr std::size_t kMostFaultsOfOneConversation = 100;

class WayOutProof {
 public:
  WayOutProof(const Program& program, std::uint32_t index, StuckVerdict& verdict)
      : program_(program),
        index_(index),
        conversation_(program.conversations[index]),
        verdict_(verdict),
        predecessors_(conversation_.graph.reversed()),
        is_exit_(conversation_.locations.size()) {
    is_exit_[Conversation::kEnd] = true;
  }

  void run(Effort& effort) {
    const std::int64_t short_search =
        100'000 + 20 * static_cast<std::int64_t>(conversation_.steps.size());
    for (std::size_t faults = 0; faults < kMostFaultsOfOneConversation; ++faults) {
      const LocationId unsure = find_sure_locations();
      if (unsure == kNone) return;
      Outcome outcome;
      effort.settle(short_search, [&](Work& work, std::int64_t steps) {
        work.attempt(6 * steps, [&] { outcome = search_with_diagrams(work, steps, unsure); });
        if (!outcome.is_settled())
          work.attempt(steps, [&] { outcome.doomed = search_at_random(work); });
        return outcome.is_settled();
      });
      if (outcome.doomed) {
        report(std::move(*outcome.doomed), short_search);
        continue;
      }
      // After a fault, a doubt would add nothing.
      if (faults == 0 && !outcome.is_proved)
        verdict_.doubt_of_ways_out =
            outcome.race ? *outcome.race
                         : doubt_from(program_, imprecision_, &conversation_, unsure);
      return;
    }
  }

 private:
  /// At most one of these is set.
  struct Outcome {
    bool is_proved = false;
    std::optional<Trace> doomed;  ///< It leads to a doomed state.
    std::optional<Doubt> race;    ///< Only the other order of a race can lead to one.

    bool is_settled() const { return is_proved || doomed || race; }
  };

  /// Settles what structure settles: an exit is sure to be within reach after a step that needs
  /// nothing, or if it is after every step. Returns a location for which that does not show it, on
  /// a loop if there is one, or none.
  LocationId find_sure_locations() {
    is_sure_ = is_exit_;
    std::vector<std::uint32_t> steps_left(is_exit_.size());
    for (const Step& step : conversation_.steps)
      steps_left[step.from] += step.timing != Step::Timing::OtherOrder ? 1 : 0;
    for (std::vector<LocationId> open = exits(); !open.empty();) {
      const LocationId sure = open.back();
      open.pop_back();
      for (const Edge& edge : predecessors_.edges(sure)) {
        const Step& step = conversation_.steps[edge.label];
        if (is_sure_[step.from] || step.timing == Step::Timing::OtherOrder) continue;
        if (step.guard != kTrue && --steps_left[step.from] > 0) continue;
        is_sure_[step.from] = true;
        open.push_back(step.from);
      }
    }
    LocationId unsure = kNone;
    for (LocationId id = 0; id < is_sure_.size(); ++id) {
      if (is_sure_[id] || conversation_.locations[id].asset == nullptr) continue;
      if (unsure == kNone || depth_of_doubt(id) < depth_of_doubt(unsure)) unsure = id;
    }
    return unsure;
  }

  /// Whatever leads to a place that is in doubt is in doubt too. The lowest is the nearest to the
  /// cause: a loop before a choice that may be empty, and of those the one that comes last.
  std::pair<bool, std::uint32_t> depth_of_doubt(LocationId id) const {
    return {conversation_.locations[id].is_in_callee || !conversation_.is_on_cycle(id),
            conversation_.components.of(id)};
  }

  std::vector<LocationId> exits() const {
    std::vector<LocationId> all;
    for (LocationId id = 0; id < is_exit_.size(); ++id) {
      if (is_exit_[id]) all.push_back(id);
    }
    return all;
  }

  /// The states from which a search has found no exit. `is_exact` says whether that is the truth.
  Target doomed_states(Solver& solver, Assumptions::Side side, std::int64_t steps, bool& is_exact) {
    BackwardSearch search(solver, {.assumptions = {side, Step::Timing::LateAnswer}});
    for (LocationId id = 0; id < is_sure_.size(); ++id) {
      if (is_sure_[id] && conversation_.locations[id].asset != nullptr)
        search.add_target(conversation_, id, kAllStates);
    }
    search.add_target(conversation_, Conversation::kEnd, kAllStates);
    is_exact = solver.work.attempt(steps, [&] { search.solve(conversation_); });
    // Part of the states that may reach an exit says nothing of the rest.
    if (!is_exact && side == Assumptions::Side::Possible) throw OutOfSteps();
    is_exact = is_exact && search.is_exact();
    if (!imprecision_.any()) imprecision_ = search.imprecision();
    Target doomed{index_, DiagramsByLocation(is_sure_.size())};
    for (LocationId id = 0; id < is_sure_.size(); ++id) {
      if (conversation_.locations[id].asset != nullptr)
        doomed.at[id] = solver.diagrams.complement(search.at(conversation_, id));
    }
    return doomed;
  }

  Outcome search_with_diagrams(Work& work, std::int64_t steps, LocationId unsure) {
    Solver solver(program_, work);
    bool is_exact = false;
    Target doomed = doomed_states(solver, Assumptions::Side::Sure, steps, is_exact);
    const auto is_out_of_reach = [&](Step::Timing timing) {
      return proves_out_of_reach(solver, doomed, steps, imprecision_, timing);
    };
    if (is_out_of_reach(Step::Timing::OtherOrder)) return {.is_proved = true};
    const std::optional<Doubt> race = doubt_from_race(program_, conversation_, unsure);
    if (race && is_out_of_reach(Step::Timing::LateAnswer)) return {.race = race};
    if (!is_exact) doomed = doomed_states(solver, Assumptions::Side::Possible, steps, is_exact);
    std::optional<Trace> trace = find_trace(solver, doomed, steps);
    return {.doomed = trace ? std::move(trace) : find_trace_at_random(solver, doomed, steps)};
  }

  Trace search_at_random(Work& work) const {
    const std::vector<bool> leads_out = predecessors_.reached_from(exits());
    const auto is_doomed = [&](const Play& play, const State& state) {
      if (play.conversation != index_) return false;
      const LocationId at = location_after(program_, play);
      if (!leads_out[at]) return conversation_.locations[at].asset != nullptr;
      return play.moves.size() == RandomPlayer::longest_play(conversation_) &&
             is_closed_trap(program_, conversation_, at, state, is_exit_, work);
    };
    Trace trace = RandomPlayer(program_, work).search(is_doomed, index_);
    const LocationId last = location_after(program_, trace.back());
    if (leads_out[last]) {
      cut_where_trapped(trace);
    } else {
      shorten(program_, trace, [](const State& /*state*/) { return true; });
    }
    return trace;
  }

  /// Drops the moves that a play makes once it is in a closed trap. Bisection finds the first.
  void cut_where_trapped(Trace& trace) const {
    constexpr std::int64_t kSteps = 200'000;
    std::size_t too_few = 0;
    while (too_few + 1 < trace.back().moves.size()) {
      Trace shorter = trace;
      shorter.back().moves.resize(std::midpoint(too_few, trace.back().moves.size()));
      bool is_trapped = false;
      Work work(kSteps);
      work.attempt(kSteps, [&] {
        is_trapped =
            is_closed_trap(program_, conversation_, location_after(program_, shorter.back()),
                           state_after(program_, shorter), is_exit_, work);
      });
      if (is_trapped) {
        trace = std::move(shorter);
      } else {
        too_few = shorter.back().moves.size();
      }
    }
  }

  /// Plays on from a doomed state, to see what becomes of it.
  void report(Trace trace, std::int64_t short_search) {
    Play& play = trace.back();
    const std::size_t doomed_after = play.moves.size();
    const std::size_t walk = 8 * conversation_.steps.size() + 2000;
    State state = state_after(program_, trace);
    Work unlimited(INT64_MAX / 2);
    RandomPlayer(program_, unlimited)
        .play_on(play, state, doomed_after + walk,
                 [](const Play& /*play*/, const State& /*state*/) { return false; });
    const LocationId last = location_after(program_, play);
    if (conversation_.locations[last].is_stuck) {
      constexpr std::size_t kShortWalk = 8;
      if (play.moves.size() - doomed_after > kShortWalk)
        trace = direct_trace(last, short_search).value_or(trace);
      return report_empty_choice(trace, last);
    }

    const std::size_t lap = doomed_after + (play.moves.size() - doomed_after) / 2;
    StuckPlay trap = describe_cycle(StuckKind::NoWayOut, conversation_, play.moves, lap);
    trap.is_always = !predecessors_.reached_from({Conversation::kEnd})[last];
    if (trap.asset != conversation_.asset && may_leave_callee(last, state)) {
      trap.asset = conversation_.asset;
      trap.node = trap.outer_node;
      trap.cycle = {trap.node};
    }
    is_exit_[last] = true;
    for (const Move& move : std::span(play.moves).subspan(lap))
      is_exit_[conversation_.steps[move.step].to] = true;
    play.moves.resize(moves_to_node(play, doomed_after, trap));
    trap.witness = witness_of(program_, trace);
    verdict_.plays.push_back(std::move(trap));
  }

  /// How many moves it takes a play to enter the blamed node, once it is doomed.
  std::size_t moves_to_node(const Play& play, std::size_t count, const StuckPlay& trap) const {
    for (; count < play.moves.size(); ++count) {
      const Location& at =
          conversation_.locations[conversation_.steps[play.moves[count - 1].step].to];
      if (at.begins_node && at.asset == trap.asset && at.node == trap.node) break;
    }
    return count;
  }

  /// A random walk may stay within a callee that has a way out, when the trap is the caller's.
  bool may_leave_callee(LocationId from, const State& state) const {
    constexpr std::int64_t kSteps = 200'000;
    Work work(kSteps);
    bool may_leave = true;
    work.attempt(kSteps, [&] {
      Solver solver(program_, work);
      BackwardSearch search(solver, {.assumptions = {.timing = Step::Timing::LateAnswer}});
      for (LocationId id = 0; id < is_exit_.size(); ++id) {
        if (!conversation_.locations[id].is_in_callee)
          search.add_target(conversation_, id, kAllStates);
      }
      search.solve(conversation_);
      may_leave = solver.contains(search.at(conversation_, from), state);
    });
    return may_leave;
  }

  std::optional<Trace> direct_trace(LocationId stuck, std::int64_t steps) const {
    Work work(4 * steps);
    Solver solver(program_, work);
    return find_trace(solver, Target::at_location(program_, index_, stuck), steps);
  }

  void report_empty_choice(const Trace& trace, LocationId stuck) {
    const Location& choice = conversation_.locations[stuck];
    verdict_.plays.push_back({.asset = choice.asset,
                              .node = choice.node,
                              .outer_node = choice.outer_node,
                              .witness = witness_of(program_, trace)});
    is_exit_[stuck] = true;
    for (const Edge& edge : predecessors_.edges(stuck)) is_exit_[edge.to] = true;
  }

  const Program& program_;
  std::uint32_t index_;
  const Conversation& conversation_;
  StuckVerdict& verdict_;
  Graph predecessors_;
  std::vector<bool> is_exit_;
  std::vector<bool> is_sure_;
  Imprecision imprecision_;
};

}  // namespace

void prove_ways_out(const Program& program, std::uint32_t conversation, Effort& effort,
                    StuckVerdict& verdict) {
  const Conversation& proved = program.conversations[conversation];
  const bool may_get_stuck =
      proved.components.any_cyclic() || std::ranges::any_of(proved.locations, &Location::is_stuck);
  if (may_get_stuck) WayOutProof(program, conversation, verdict).run(effort);
}

}  // namespace cine::flow
