#include "validate/flow/play_times.hpp"

#include "validate/flow/search/endless.hpp"
#include "validate/flow/search/guided_play.hpp"
#include "validate/flow/timed_plays.hpp"
#include "validate/flow/times_by_links.hpp"

// Each time starts as a safe bound from the links alone, which diagrams with costs then tighten. It
// is exact if nothing was approximated, or if a real play takes just that long. The longest time is
// found as the least of negative costs.

namespace cine::flow {
namespace {

Cost cost_of_shortest(const Location& location) {
  return location.shortest;
}

Cost cost_of_longest(const Location& location) {
  return -location.longest;
}

/// The nodes of one component of a conversation's steps.
std::vector<wire::NodeId> nodes_among(const Conversation& conversation,
                                      std::span<const LocationId> locations) {
  std::set<wire::NodeId> nodes;
  for (const LocationId id : locations) nodes.insert(conversation.locations[id].outer_node);
  return {nodes.begin(), nodes.end()};
}

/// The cyclic components, with the nearest to an entry first.
std::vector<std::span<const LocationId>> cycles_among(const Components& components) {
  std::vector<std::span<const LocationId>> cycles;
  for (std::uint32_t component = 0; component < components.count(); ++component) {
    if (components.is_cyclic(component)) cycles.push_back(components.members(component));
  }
  std::ranges::sort(cycles, {},
                    [](std::span<const LocationId> cycle) { return std::ranges::min(cycle); });
  return cycles;
}

class PlayTimer {
 public:
  explicit PlayTimer(const Program& program)
      : program_(program),
        conversation_(program.conversations.front()),
        steps_(std::min(
            kLeastSteps + kStepsForEachStep * static_cast<std::int64_t>(conversation_.steps.size()),
            kMostSteps)),
        has_only_real_plays_(conversation_.is_complete && !conversation_.repeats_a_pick),
        is_timed_exactly_(has_only_real_plays_ &&
                          std::ranges::count(conversation_.steps, Step::Timing::OtherOrder,
                                             &Step::timing) == 0) {}

  PlayTimes run() {
    find_shortest();
    find_longest();
    PlayTimes times;
    for (std::size_t entry = 0; entry < shortest_.size(); ++entry)
      times.entries.push_back({shortest_[entry].time, longest_[entry].time,
                               shortest_[entry].is_exact && longest_[entry].is_exact &&
                                   !stops_in_callee(longest_[entry])});
    if (std::ranges::count(longest_, kNoTime, &Bound::time) > 0) {
      times.loop = loop_;
    } else if (!longest_.empty()) {
      times.route = route_of(std::ranges::max_element(longest_, {}, &Bound::time)->moves);
    }
    return times;
  }

 private:
  static constexpr std::size_t kNodesInAll = 5'000'000;
  static constexpr std::int64_t kWidestCountedRange = 100'000;
  static constexpr std::int64_t kStepsForTies = 2000;
  static constexpr std::int64_t kMostSteps = 6'000'000;
  static constexpr std::int64_t kLeastSteps = 500'000;
  static constexpr std::int64_t kStepsForEachStep = 3000;

  struct Bound {
    Time time = kNoTime;
    bool is_exact = false;
    std::vector<Move> moves;  ///< A play that takes this time, if one has been made.
  };

  /// Such a play never comes to the rest of the caller's node, which has been counted in full.
  bool stops_in_callee(const Bound& bound) const {
    return !bound.moves.empty() &&
           conversation_.locations[conversation_.steps[bound.moves.back().step].to].is_in_callee;
  }

  /// Runs a search with ever smaller diagrams, until it has enough steps. Diagrams are only reduced
  /// outside loops, so that cannot help a story which is mostly loops.
  template <class Search>
  void with_diagrams(const Search& search) {
    constexpr std::size_t kFewNodes = 24;
    const std::size_t locations = conversation_.locations.size();
    const bool is_mostly_loops = conversation_.components.count() < 3 * locations / 4;
    for (std::size_t most_nodes = std::clamp<std::size_t>(kNodesInAll / locations, kFewNodes, 2000);
         ; most_nodes /= 8) {
      Work work(steps_);
      Solver solver(program_, work);
      if (work.attempt(steps_, [&] { search(solver, most_nodes); }) || is_mostly_loops ||
          most_nodes < 8 * kFewNodes)
        return;
    }
  }

  /// Makes a bound exact if a play that follows the costs takes just that long.
  void confirm(Solver& solver, const DiagramsByLocation& costs, LocationId entry,
               Time Location::*duration, Bound& bound) const {
    std::optional<std::vector<Move>> moves = play_cheapest(
        solver, conversation_, costs, entry, cheapest_start(solver, conversation_, costs[entry]));
    if (!moves || time_of(conversation_, *moves, duration) != bound.time) return;
    bound.is_exact = has_only_real_plays_;
    bound.moves = std::move(*moves);
    if (duration != &Location::longest || !conversation_.has_guards) return;
    solver.work.attempt(kStepsForTies, [&] {
      prefer_earlier_options(solver, conversation_, costs, entry, bound.moves);
    });
  }

  DiagramsByLocation solve(BackwardSearch& search) const {
    search.solve(conversation_);
    DiagramsByLocation all;
    all.reserve(conversation_.locations.size());
    for (LocationId id = 0; id < conversation_.locations.size(); ++id)
      all.push_back(search.at(conversation_, id));
    return all;
  }

  std::vector<Bound> bounds_from(const std::vector<Time>& by_links) const {
    std::vector<Bound> bounds;
    bounds.reserve(conversation_.entries.size());
    for (const LocationId entry : conversation_.entries)
      bounds.push_back({by_links[entry], !conversation_.has_guards && has_only_real_plays_});
    return bounds;
  }

  void find_shortest() {
    shortest_ = bounds_from(shortest_by_links(conversation_));
    if (!conversation_.has_guards) return;
    with_diagrams([&](Solver& solver, std::size_t most_nodes) {
      BackwardSearch search(solver, {.cost_of = cost_of_shortest, .most_nodes = most_nodes});
      search.add_target(conversation_, Conversation::kEnd, kAllStates);
      const DiagramsByLocation costs = solve(search);
      for (std::size_t index = 0; index < shortest_.size(); ++index) {
        const Diagram start = at_entry(solver, conversation_, costs[conversation_.entries[index]]);
        Bound& bound =
            shortest_[index] = {start.is_empty() ? kNoTime : start.offset,
                                start.is_empty() || (search.is_exact() && is_timed_exactly_)};
        if (!bound.is_exact)
          confirm(solver, costs, conversation_.entries[index], &Location::shortest, bound);
      }
    });
  }

  void find_longest() {
    const Graph repeatable = repeatable_steps(conversation_);
    const Components loops(repeatable);
    const std::vector<Time> by_links = longest_by_links(conversation_, repeatable, loops);
    longest_ = bounds_from(by_links);
    if (loops.any_cyclic()) loop_ = nodes_among(conversation_, cycles_among(loops).front());
    confirm_by_links(by_links);
    if (!conversation_.has_guards || std::ranges::all_of(longest_, &Bound::is_exact)) return;
    const auto search = [&](Solver& solver, std::size_t most_nodes) {
      const DiagramsByLocation bounded = loops.any_cyclic()
                                             ? find_bounded_states(solver)
                                             : DiagramsByLocation(repeatable.size(), kAllStates);
      tighten_longest(solver, bounded, most_nodes);
    };
    with_diagrams(search);
    // With its far values merged, a counter that runs down through its range seems never to.
    const auto is_loose = [](const Bound& bound) {
      return bound.time == kNoTime && !bound.is_exact;
    };
    if (merged_counter_ == kNone ||
        program_.variables[merged_counter_].size() > kWidestCountedRange ||
        std::ranges::none_of(longest_, is_loose))
      return;
    assumptions_.merges_far_values = false;
    with_diagrams(search);
  }

  /// In a hub, a play that takes every topic usually shows that the links alone give the truth.
  void confirm_by_links(const std::vector<Time>& by_links) {
    DiagramsByLocation costs;
    costs.reserve(by_links.size());
    for (const Time time : by_links)
      costs.push_back(time != kNoTime ? kAllStates.plus(-time) : kNoStates);
    const Bound* longest =
        longest_.empty() ? nullptr : &*std::ranges::max_element(longest_, {}, &Bound::time);
    Work work(steps_);
    Solver solver(program_, work);
    work.attempt(steps_, [&] {
      for (std::size_t index = 0; index < longest_.size(); ++index) {
        Bound& bound = longest_[index];
        if (bound.time != kNoTime && (!bound.is_exact || &bound == longest))
          confirm(solver, costs, conversation_.entries[index], &Location::longest, bound);
      }
    });
  }

  /// The states from which no play can go on for ever. It also names a loop that some entry leads
  /// to.
  DiagramsByLocation find_bounded_states(Solver& solver) {
    EndlessSearch endless(solver, conversation_, conversation_.graph, assumptions_);
    endless.solve();
    merged_counter_ = endless.imprecision().counter;
    const Components loops(endless.repeatable_steps());
    BackwardSearch search(solver, {.assumptions = assumptions_});
    const auto is_endless = [&](LocationId entry) {
      return !at_entry(solver, conversation_, search.at(conversation_, entry)).is_empty();
    };
    bool has_named_loop = false;
    for (const std::span<const LocationId> cycle : cycles_among(loops)) {
      for (const LocationId id : cycle) search.add_target(conversation_, id, endless.states()[id]);
      if (has_named_loop) continue;
      search.solve(conversation_);
      has_named_loop = std::ranges::any_of(conversation_.entries, is_endless);
      if (has_named_loop) loop_ = nodes_among(conversation_, cycle);
    }
    DiagramsByLocation bounded = solve(search);
    is_endless_.clear();
    for (std::size_t index = 0; index < longest_.size(); ++index) {
      is_endless_.push_back(is_endless(conversation_.entries[index]));
      if (is_endless_.back())
        longest_[index].is_exact |=
            is_timed_exactly_ && search.is_exact() && !endless.imprecision().any();
    }
    for (Diagram& states : bounded) states = solver.diagrams.complement(states);
    return bounded;
  }

  void tighten_longest(Solver& solver, const DiagramsByLocation& bounded, std::size_t most_nodes) {
    is_endless_.resize(longest_.size());
    if (std::ranges::count(is_endless_, false) == 0) return;
    BackwardSearch search(solver, {.assumptions = assumptions_,
                                   .cost_of = cost_of_longest,
                                   .allowed = &bounded,
                                   .most_nodes = most_nodes});
    for (LocationId id = 0; id < bounded.size(); ++id) {
      if (id == Conversation::kEnd || conversation_.locations[id].is_stuck)
        search.add_target(conversation_, id, kAllStates);
    }
    const DiagramsByLocation costs = solve(search);
    for (std::size_t index = 0; index < longest_.size(); ++index) {
      const Diagram start = at_entry(solver, conversation_, costs[conversation_.entries[index]]);
      if (is_endless_[index] || longest_[index].is_exact || start.is_empty()) continue;
      Bound& bound = longest_[index] = {-start.offset, search.is_exact() && is_timed_exactly_};
      confirm(solver, costs, conversation_.entries[index], &Location::longest, bound);
    }
  }

  std::vector<wire::RouteStep> route_of(std::span<const Move> moves) const {
    std::vector<wire::RouteStep> route;
    for (const Move& move : moves) {
      const Step& step = conversation_.steps[move.step];
      const Location& from = conversation_.locations[step.from];
      if (from.begins_own_node()) route.push_back({.node = from.node});
      route.back().takes = later(route.back().takes, from.longest);
      if (step.cause == Step::Cause::Player && !from.is_in_callee)
        route.back().option = step.option.index - from.asset->nodes[from.node].options.first;
    }
    return route;
  }

  const Program& program_;
  const Conversation& conversation_;
  std::int64_t steps_;
  bool has_only_real_plays_;
  bool is_timed_exactly_;
  std::vector<Bound> shortest_;
  std::vector<Bound> longest_;
  std::vector<bool> is_endless_;  ///< For each entry.
  std::vector<wire::NodeId> loop_;
  Assumptions assumptions_;  ///< For the longest time.
  VariableId merged_counter_ = kNone;
};

}  // namespace

PlayTimes find_play_times(const Program& program) {
  return PlayTimer(program).run();
}

}  // namespace cine::flow
