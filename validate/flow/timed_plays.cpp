#include "validate/flow/timed_plays.hpp"

#include "validate/flow/search/guided_play.hpp"

namespace cine::flow {
namespace {

/// A play that takes the steps of `moves` with any values, and then follows the costs.
std::optional<std::vector<Move>> play_through(Solver& solver, const Conversation& conversation,
                                              const DiagramsByLocation& costs,
                                              std::vector<Move> moves) {
  const LocationId last = conversation.steps[moves.back().step].to;
  std::vector<Diagram> after(moves.size());
  Diagram states = costs[last];
  Imprecision ignored;
  for (std::size_t index = moves.size(); index-- > 0 && !states.is_empty();) {
    solver.work.spend(1);
    after[index] = states;
    states =
        solver.before(conversation, conversation.steps[moves[index].step], states, {}, ignored);
  }
  if (at_entry(solver, conversation, states).is_empty()) return {};
  State state = cheapest_start(solver, conversation, states);
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const std::optional<CostedMove> best =
        best_move(solver, conversation, moves[index].step, after[index], state);
    if (!best) return {};
    moves[index] = best->move;
    state.take(conversation.steps[best->move.step], best->move.value);
  }
  const std::optional<std::vector<Move>> rest =
      play_cheapest(solver, conversation, costs, last, state);
  if (!rest) return {};
  moves.insert(moves.end(), rest->begin(), rest->end());
  return moves;
}

}  // namespace

void prefer_earlier_options(Solver& solver, const Conversation& conversation,
                            const DiagramsByLocation& costs, LocationId entry,
                            std::vector<Move>& moves) {
  const Time longest = time_of(conversation, moves, &Location::longest);
  Time left = longest;
  LocationId at = entry;
  for (std::size_t index = 0; index < moves.size();
       at = conversation.steps[moves[index++].step].to) {
    left -= conversation.locations[at].longest;
    for (const Edge& edge : conversation.graph.edges(at)) {
      if (edge.label == moves[index].step) break;
      const Step& step = conversation.steps[edge.label];
      if (step.is_once || step.timing != Step::Timing::Usual || costs[edge.to].is_empty() ||
          -costs[edge.to].offset < left)
        continue;
      std::vector<Move> start(moves.begin(), moves.begin() + static_cast<std::ptrdiff_t>(index));
      start.push_back({edge.label});
      std::optional<std::vector<Move>> other =
          play_through(solver, conversation, costs, std::move(start));
      if (!other || time_of(conversation, *other, &Location::longest) != longest) continue;
      moves = std::move(*other);
      break;
    }
  }
}

Diagram at_entry(Solver& solver, const Conversation& conversation, Diagram costs) {
  for (const VariableId local : conversation.locals)
    costs =
        solver.diagrams.before_shift(costs, solver.program.variables[local].level, Shift::to(0));
  return costs;
}

State cheapest_start(Solver& solver, const Conversation& conversation, Diagram costs) {
  solver.work.spend(solver.program.variables.size() / 4);
  State state(solver.program);
  state.ignores_turns = true;
  std::vector<std::int32_t> point(state.point().begin(), state.point().end());
  solver.diagrams.move_to_cheapest(at_entry(solver, conversation, costs), point);
  for (Level level = 0; level < point.size(); ++level) {
    const VariableId id = solver.program.by_level[level];
    if (point[level] != state.point()[level])
      state.set(id, solver.program.variables[id].value_at(point[level]));
  }
  return state;
}

Time time_of(const Conversation& conversation, std::span<const Move> moves,
             Time Location::*duration) {
  Time total = 0;
  for (const Move& move : moves)
    total = later(total, conversation.locations[conversation.steps[move.step].from].*duration);
  return total;
}

}  // namespace cine::flow
