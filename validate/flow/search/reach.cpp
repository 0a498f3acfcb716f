#include "validate/flow/search/reach.hpp"

#include "validate/flow/search/random_play.hpp"

namespace cine::flow {
namespace {

BackwardSearch search_for(Solver& solver, const Target& target, const Assumptions& assumptions,
                          bool keeps_history) {
  BackwardSearch search(solver, {.assumptions = assumptions,
                                 .keeps_history = keeps_history,
                                 .allowed_between = target.allowed_between});
  search.add_target_between(target.between);
  for (LocationId location = 0; location < target.at.size(); ++location)
    search.add_target(solver.program.conversations[target.conversation], location,
                      target.at[location]);
  return search;
}

Diagram target_after(const Program& program, const Target& target, const Play& play) {
  const LocationId location = location_after(program, play);
  if (target.conversation == kNone)
    return location == Conversation::kEnd ? target.between : kNoStates;
  return play.conversation == target.conversation ? target.at[location] : kNoStates;
}

/// Returns none unless the trace keeps to the states that the target allows.
std::optional<Trace> shortened(Solver& solver, const Target& target, Trace trace) {
  if (trace.empty()) return trace;
  const Diagram last = target_after(solver.program, target, trace.back());
  const Trace whole = trace;
  shorten(solver.program, trace, [&](const State& state) { return solver.contains(last, state); });
  for (const Trace& candidate : {trace, whole}) {
    State state(solver.program);
    const bool is_allowed = std::ranges::all_of(candidate, [&](const Play& play) {
      return solver.contains(target.allowed_between, state) && state.replay(play);
    });
    if (is_allowed) return candidate;
  }
  return {};
}

}  // namespace

Target Target::at_location(const Program& program, std::uint32_t conversation, LocationId location,
                           Diagram states) {
  Target target{conversation,
                DiagramsByLocation(program.conversations[conversation].locations.size())};
  target.at[location] = states;
  return target;
}

bool may_reach(Solver& solver, const Target& target, Imprecision& imprecision,
               Step::Timing timing) {
  BackwardSearch search = search_for(solver, target, {.timing = timing}, false);
  const bool is_reached = search.solve_game(true);
  if (!imprecision.any()) imprecision = search.imprecision();
  return is_reached;
}

bool proves_out_of_reach(Solver& solver, const Target& target, std::int64_t steps,
                         Imprecision& imprecision, Step::Timing timing) {
  bool is_reached = true;
  solver.work.attempt(steps, [&] { is_reached = may_reach(solver, target, imprecision, timing); });
  return !is_reached;
}

std::optional<Trace> find_trace(Solver& solver, const Target& target, std::int64_t steps,
                                Preference preference) {
  std::optional<Trace> trace;
  bool is_ruled_out = false;
  const auto attempt = [&](Step::Timing timing, bool merges_far_values) {
    Imprecision imprecision;
    solver.work.attempt(steps, [&] {
      BackwardSearch search = search_for(
          solver, target, {.timing = timing, .merges_far_values = merges_far_values}, true);
      is_ruled_out = !search.solve_game(true);
      imprecision = search.imprecision();
      if (!is_ruled_out) trace = play_to_target(solver, search, preference);
    });
    return imprecision;
  };
  if (attempt(Step::Timing::Usual, true).counter != kNone && !trace && !is_ruled_out)
    attempt(Step::Timing::Usual, false);
  if (is_ruled_out) attempt(Step::Timing::LateAnswer, true);
  return trace ? shortened(solver, target, std::move(*trace)) : std::nullopt;
}

std::optional<Trace> find_trace_at_random(Solver& solver, const Target& target,
                                          std::int64_t steps) {
  std::optional<Trace> trace;
  solver.work.attempt(steps, [&] {
    RandomPlayer player(solver.program, solver.work);
    const auto is_there = [&](const Play& play, const State& state) {
      return solver.contains(target_after(solver.program, target, play), state);
    };
    while (!trace) trace = shortened(solver, target, player.search(is_there, target.conversation));
  });
  return trace;
}

void shorten(const Program& program, Trace& trace,
             const std::function<bool(const State&)>& serves) {
  // Each try replays the whole trace, so a long one loses its plays in blocks, and is tried less.
  constexpr std::size_t kMostReplayedPlays = 5000;
  std::size_t replayed = 0;
  for (std::size_t block = std::max<std::size_t>(trace.size() / 8, 1); block > 0; block /= 2) {
    for (std::size_t end = trace.empty() ? 0 : trace.size() - 1;
         end >= block && replayed < kMostReplayedPlays; end -= block) {
      State state(program);
      const auto replays = [&](const Play& play) { return state.replay(play); };
      const auto first = trace.begin() + static_cast<std::ptrdiff_t>(end - block);
      const auto last = trace.begin() + static_cast<std::ptrdiff_t>(end);
      replayed += trace.size();
      if (std::all_of(trace.begin(), first, replays) && std::all_of(last, trace.end(), replays) &&
          serves(state))
        trace.erase(first, last);
    }
  }
}

State state_after(const Program& program, const Trace& trace) {
  State state(program);
  for (const Play& play : trace) state.replay(play);
  return state;
}

}  // namespace cine::flow
