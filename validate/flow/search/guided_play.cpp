#include "validate/flow/search/guided_play.hpp"

namespace cine::flow {
namespace {

using Snapshot = BackwardSearch::Snapshot;

std::optional<CostedMove> best_choice(const Variable& variable,
                                      std::span<const Diagrams::Stretch> stretches, double held,
                                      Preference preference) {
  const std::int64_t unchanged = variable.coordinate_of(held);
  std::optional<std::pair<Cost, std::int64_t>> best;
  std::int64_t chosen = 0;
  for (const auto& [values, cost] : stretches) {
    const bool keeps = unchanged >= values.low && unchanged <= values.high;
    std::int64_t value = keeps ? unchanged : std::clamp<std::int64_t>(0, values.low, values.high);
    std::int64_t distance = keeps ? -1 : std::abs(value);
    if (preference == Preference::Extreme && values != Interval{variable.low, variable.high}) {
      value = -values.low > values.high ? values.low : values.high;
      distance = -std::abs(value);
    }
    if (best && *best < std::pair(cost, distance)) continue;
    best = {cost, distance};
    chosen = value;
  }
  if (!best) return {};
  return CostedMove{{.value = chosen == unchanged ? held : variable.value_at(chosen)}, best->first};
}

/// Steers by when the search found each state: a step that it found earlier is nearer the target.
class HistoryGuide {
 public:
  HistoryGuide(Solver& solver, const BackwardSearch& search, Preference preference)
      : solver_(solver), search_(search), preference_(preference), state_(solver.program) {}

  std::optional<Trace> run() {
    Trace trace;
    for (;;) {
      const Snapshot* first = first_with_state(search_.history_between());
      if (first == nullptr) return {};
      if (first->time == 0) return trace;
      Play& play = trace.emplace_back(Play{first->conversation});
      if (!play_conversation(play)) return {};
      if (has_arrived_) return trace;
    }
  }

 private:
  const Snapshot* first_with_state(std::span<const Snapshot> history) const {
    const auto found = std::ranges::partition_point(history, [&](const Snapshot& snapshot) {
      return !solver_.contains(snapshot.states, state_);
    });
    return found != history.end() ? &*found : nullptr;
  }

  bool play_conversation(Play& play) {
    // Where far values were merged, the diagrams cannot tell whether a play is getting anywhere.
    constexpr std::size_t kMostMovesWithoutProgress = 20'000;
    const Conversation& conversation = solver_.program.conversations[play.conversation];
    for (LocationId at = Conversation::kBegin;;) {
      const Snapshot* here = first_with_state(search_.history_at(conversation, at));
      if (here == nullptr) return false;
      has_arrived_ = here->time == 0;
      if (has_arrived_ || at == Conversation::kEnd) return true;
      if (here->time >= earliest_ && ++moves_without_progress_ > kMostMovesWithoutProgress)
        return false;
      earliest_ = std::min(earliest_, here->time);
      const std::optional<Move> move = next_move(conversation, at, here->time);
      if (!move) return false;
      play.moves.push_back(*move);
      state_.take(conversation.steps[move->step], move->value);
      at = conversation.steps[move->step].to;
    }
  }

  std::optional<Move> next_move(const Conversation& conversation, LocationId at,
                                std::uint32_t time) {
    std::optional<Move> best;
    std::uint32_t best_time = kNone;
    for (const Edge& edge : conversation.graph.edges(at)) {
      const Step& step = conversation.steps[edge.label];
      std::span<const Snapshot> history = search_.history_at(conversation, edge.to);
      if (history.empty() || step.timing > search_.options().assumptions.timing) continue;
      const auto later = std::ranges::lower_bound(history, time, {}, &Snapshot::time);
      const bool picks_from_earlier =
          step.action == Step::Action::Choose && later != history.begin();
      const Diagram after = picks_from_earlier ? std::prev(later)->states : history.back().states;
      const std::optional<CostedMove> move =
          best_move(solver_, conversation, edge.label, after, state_, preference_);
      if (!move) continue;
      const double before = step.writes() ? state_[step.variable] : 0;
      state_.take(step, move->move.value);
      const Snapshot* next = first_with_state(history);
      if (step.writes()) state_.set(step.variable, before);
      if (next == nullptr || next->time >= best_time) continue;
      best = move->move;
      best_time = next->time;
    }
    return best;
  }

  Solver& solver_;
  const BackwardSearch& search_;
  Preference preference_;
  State state_;
  bool has_arrived_ = false;
  std::uint32_t earliest_ = kNone;
  std::size_t moves_without_progress_ = 0;
};

}  // namespace

std::optional<CostedMove> best_move(Solver& solver, const Conversation& conversation,
                                    std::uint32_t index, Diagram after, State& state,
                                    Preference preference) {
  solver.work.spend(1);
  const Step& step = conversation.steps[index];
  if (after.is_empty() || !state.allows(step)) return {};
  const double held = step.writes() ? state[step.variable] : 0;
  if (step.action == Step::Action::Choose && solver.program.variables[step.variable].is_tracked) {
    const Variable& variable = solver.program.variables[step.variable];
    std::optional<CostedMove> best = best_choice(
        variable, solver.diagrams.along(after, state.point(), variable.level), held, preference);
    if (best) best->move.step = index;
    return best;
  }
  state.take(step, held);
  const std::optional<Cost> cost = solver.diagrams.cost_at(after, state.point());
  if (step.writes()) state.set(step.variable, held);
  if (!cost) return {};
  return CostedMove{{index, held}, *cost};
}

std::optional<Trace> play_to_target(Solver& solver, const BackwardSearch& search,
                                    Preference preference) {
  return HistoryGuide(solver, search, preference).run();
}

std::optional<std::vector<Move>> play_cheapest(Solver& solver, const Conversation& conversation,
                                               const DiagramsByLocation& costs, LocationId from,
                                               State state) {
  std::vector<Move> moves;
  std::set<std::pair<std::uint32_t, std::uint64_t>> taken;
  while (!conversation.graph.edges(from).empty()) {
    solver.work.spend(solver.program.variables.size() / 64);
    const bool has_choice =
        conversation.is_on_cycle(from) && conversation.graph.edges(from).size() > 1;
    std::optional<CostedMove> best;
    for (const Edge& edge : conversation.graph.edges(from)) {
      if (conversation.steps[edge.label].timing == Step::Timing::OtherOrder) continue;
      const std::optional<CostedMove> move =
          best_move(solver, conversation, edge.label, costs[edge.to], state);
      if (!move || (best && best->cost <= move->cost)) continue;
      if (!has_choice || !taken.contains({edge.label, state.hash()})) best = move;
    }
    if (!best) return {};
    if (has_choice) taken.emplace(best->move.step, state.hash());
    moves.push_back(best->move);
    state.take(conversation.steps[best->move.step], best->move.value);
    from = conversation.steps[best->move.step].to;
  }
  return moves;
}

}  // namespace cine::flow
