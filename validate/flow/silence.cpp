#include "validate/flow/silence.hpp"

#include <bit>

#include "runtime/player/story.hpp"
#include "validate/flow/cycles.hpp"
#include "validate/flow/doubts.hpp"
#include "validate/flow/search/endless.hpp"
#include "validate/flow/search/reach.hpp"

namespace cine::flow {
namespace {

/// Judges some loops of steps that show no line or choice.
class SilenceProof {
 public:
  SilenceProof(const Program& program, std::uint32_t index, Graph loop, LocationId head)
      : program_(program),
        index_(index),
        conversation_(program.conversations[index]),
        loop_(std::move(loop)),
        head_(head) {}

  /// The loop must end within `visits_left`, and takes from it the most that it can need.
  void run(Effort& effort, std::size_t& visits_left, StuckVerdict& verdict) {
    const bool is_settled = effort.settle(
        100'000, [&](Work& work, std::int64_t steps) { return settle(work, steps, visits_left); });
    if (is_settled && !found_) visits_left -= longest_run_;
    if (found_) verdict.plays.push_back(std::move(*found_));
    if (!is_settled)
      verdict.doubt_of_silence = doubt_from(program_, imprecision_, &conversation_, head_);
  }

  /// Whether a short search proves that all the loops end. If so, it takes from `visits_left` too.
  bool proves_quickly(std::size_t& visits_left) const {
    const std::int64_t steps = 100'000 + 400 * static_cast<std::int64_t>(loop_.edge_count());
    Work work(steps);
    bool is_proved = false;
    work.attempt(steps, [&] {
      Solver solver(program_, work);
      EndlessSearch search(solver, conversation_, loop_);
      search.solve(visits_left);
      Imprecision ignored;
      is_proved = !may_reach(solver, {index_, search.states()}, ignored);
      if (is_proved) visits_left -= search.longest_ruled_out();
    });
    return is_proved;
  }

 private:
  bool settle(Work& work, std::int64_t steps, std::size_t most_visits) {
    Solver solver(program_, work);
    EndlessSearch search(solver, conversation_, loop_);
    const bool has_finished = work.attempt(2 * steps, [&] { search.solve(most_visits); });
    longest_run_ = search.longest_ruled_out();
    imprecision_ = search.imprecision();
    const bool is_exact = has_finished && !imprecision_.any();
    const Target endless{index_, search.states()};
    if (proves_out_of_reach(solver, endless, steps, imprecision_)) return true;
    for (const Preference preference : {Preference::Unchanged, Preference::Extreme}) {
      std::optional<Trace> trace = find_trace(solver, endless, steps, preference);
      if (!trace && preference == Preference::Unchanged)
        trace = find_trace_at_random(solver, endless, steps);
      if (trace && goes_on_for_ever(endless.at, solver, std::move(*trace), is_exact)) return true;
    }
    return false;
  }

  /// Goes round with real values until a state comes back, or for as long as the runtime would.
  bool goes_on_for_ever(const DiagramsByLocation& endless, Solver& solver, Trace trace,
                        bool is_exact) {
    const std::size_t kept_moves = trace.back().moves.size() + 4 * loop_.edge_count();
    const std::size_t most_visits =
        conversation_.locations.size() + (is_exact ? 0 : play::kMaxUnansweredVisits);
    std::vector<Move>& moves = trace.back().moves;
    const std::size_t lap = moves.size();
    State state = state_after(program_, trace);
    std::pair<LocationId, std::uint64_t> marked{kNone, 0};
    LocationId at = location_after(program_, trace.back());
    for (std::size_t visits = 0; visits <= most_visits;) {
      const std::optional<Move> move = next_move(endless, solver, at, state);
      if (!move) return false;
      if (moves.size() < kept_moves) moves.push_back(*move);
      state.take(conversation_.steps[move->step], move->value);
      at = conversation_.steps[move->step].to;
      if (!conversation_.locations[at].begins_node) continue;
      // This is Brent's way of finding a cycle.
      if (marked == std::pair(at, state.hash())) break;
      if (std::has_single_bit(++visits)) marked = {at, state.hash()};
    }
    found_ = describe_cycle(StuckKind::SilentCycle, conversation_, moves, lap);
    found_->witness = witness_of(program_, trace);
    return true;
  }

  /// A move that keeps to the endless states if there is one, and else any that stays on the loop.
  std::optional<Move> next_move(const DiagramsByLocation& endless, Solver& solver, LocationId at,
                                State& state) const {
    std::optional<Move> any;
    for (const Edge& edge : loop_.edges(at)) {
      const Step& step = conversation_.steps[edge.label];
      if (step.timing == Step::Timing::OtherOrder || !state.allows(step)) continue;
      if (!any) any = Move{edge.label, step.writes() ? state[step.variable] : 0};
      if (loop_.edges(at).size() == 1 && step.action != Step::Action::Choose) break;
      if (const std::optional<CostedMove> best =
              best_move(solver, conversation_, edge.label, endless[edge.to], state))
        return best->move;
    }
    return any;
  }

  const Program& program_;
  std::uint32_t index_;
  const Conversation& conversation_;
  Graph loop_;
  LocationId head_;
  std::size_t longest_run_ = 0;
  Imprecision imprecision_;
  std::optional<StuckPlay> found_;
};

bool is_on_a_trap(const Location& location, const StuckVerdict& verdict) {
  return std::ranges::any_of(verdict.plays, [&](const StuckPlay& play) {
    return play.kind == StuckKind::NoWayOut && play.asset == location.asset &&
           std::ranges::binary_search(play.cycle, location.node);
  });
}

/// The loops of a conversation that have no line or choice.
class SilentLoops {
 public:
  SilentLoops(const Program& program, std::uint32_t index, Effort& effort, StuckVerdict& verdict)
      : program_(program),
        index_(index),
        conversation_(program.conversations[index]),
        effort_(effort),
        verdict_(verdict),
        silent_(conversation_.graph.filtered([&](LocationId from, const Edge& edge) {
          return !conversation_.locations[from].waits_for_player &&
                 conversation_.steps[edge.label].cause != Step::Cause::Player;
        })),
        components_(silent_) {}

  void judge_all() {
    const auto is_trapped = [&](LocationId id) {
      return is_on_a_trap(conversation_.locations[id], verdict_);
    };
    std::vector<std::uint32_t> loops;
    for (std::uint32_t component = components_.count(); component-- > 0;) {
      if (components_.is_cyclic(component) &&
          std::ranges::none_of(components_.members(component), is_trapped))
        loops.push_back(component);
    }
    if (!loops.empty()) judge(loops);
  }

 private:
  /// Each search goes over the whole conversation, so loops are proved together, and a group is
  /// only halved if that fails.
  void judge(std::span<const std::uint32_t> loops) {
    constexpr std::size_t kMostFaults = 20;
    if (verdict_.plays.size() >= kMostFaults || verdict_.doubt_of_silence) return;
    Graph steps = silent_.filtered([&](LocationId from, const Edge& edge) {
      return components_.of(from) == components_.of(edge.to) &&
             std::ranges::binary_search(loops, components_.of(from), std::greater());
    });
    SilenceProof proof(program_, index_, std::move(steps),
                       std::ranges::min(components_.members(loops.front())));
    if (loops.size() == 1) return proof.run(effort_, visits_left_, verdict_);
    if (proof.proves_quickly(visits_left_)) return;
    judge(loops.first(loops.size() / 2));
    judge(loops.subspan(loops.size() / 2));
  }

  const Program& program_;
  std::uint32_t index_;
  const Conversation& conversation_;
  Effort& effort_;
  StuckVerdict& verdict_;
  Graph silent_;
  Components components_;
  /// One loop may follow another with no line between, and the runtime counts on through both.
  std::size_t visits_left_ = play::kMaxUnansweredVisits;
};

}  // namespace

void prove_no_silent_cycles(const Program& program, std::uint32_t index, Effort& effort,
                            StuckVerdict& verdict) {
  if (program.conversations[index].components.any_cyclic())
    SilentLoops(program, index, effort, verdict).judge_all();
}

}  // namespace cine::flow
