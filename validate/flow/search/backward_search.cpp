#include "validate/flow/search/backward_search.hpp"

#include <bit>
#include <ranges>

namespace cine::flow {
namespace {

/// A search goes in passes. Each may go round a loop this many times more than the one before, so
/// that a loop which counts for ever does not keep the rest from their turn.
constexpr std::uint32_t kMoreRoundsEachPass = 4;

}  // namespace

BackwardSearch::Table& BackwardSearch::table_of(const Conversation& conversation) {
  if (const auto known = tables_.find(&conversation); known != tables_.end()) return known->second;
  const std::size_t locations = conversation.locations.size();
  solver_.work.spend(locations / 8);
  return tables_[&conversation] = {
             DiagramsByLocation(locations), std::vector<std::uint32_t>(locations),
             std::vector<std::uint32_t>(conversation.steps.size()),
             std::vector<std::vector<Snapshot>>(options_.keeps_history ? locations : 0)};
}

bool BackwardSearch::add(Table& table, LocationId location, Diagram states, bool is_target) {
  if (options_.allowed != nullptr)
    states = solver_.diagrams.sum(states, (*options_.allowed)[location]);
  const Diagram united = solver_.diagrams.min(table.at[location], states);
  if (united == table.at[location]) return false;
  table.at[location] = united;
  table.changed[location] = ++now_;
  table.is_settled = false;
  if (options_.keeps_history) table.history[location].push_back({is_target ? 0 : now_, united});
  return true;
}

void BackwardSearch::add_target(const Conversation& conversation, LocationId location,
                                Diagram states) {
  if (!states.is_empty()) add(table_of(conversation), location, states, true);
}

bool BackwardSearch::add_between(Diagram states, std::uint32_t conversation) {
  const Diagram united =
      solver_.diagrams.min(between_, solver_.diagrams.sum(states, options_.allowed_between));
  if (united == between_) return false;
  between_ = united;
  history_between_.push_back({conversation == kNone ? 0 : ++now_, united, conversation});
  return true;
}

void BackwardSearch::add_target_between(Diagram states) {
  add_between(states, kNone);
}

Diagram BackwardSearch::at(const Conversation& conversation, LocationId location) const {
  const auto known = tables_.find(&conversation);
  return known != tables_.end() ? known->second.at[location] : kNoStates;
}

std::span<const BackwardSearch::Snapshot> BackwardSearch::history_at(
    const Conversation& conversation, LocationId location) const {
  return tables_.at(&conversation).history[location];
}

Diagram BackwardSearch::reduced(Diagram diagram) {
  for (;;) {
    const Diagrams::Census census = solver_.diagrams.census(diagram);
    if (census.nodes <= options_.most_nodes) return diagram;
    diagram = solver_.diagrams.forget(diagram, census.levels.front());
    has_forgotten_ = true;
  }
}

/// Takes a step backwards if its end has changed since it was last taken. Returns whether that
/// added anything.
bool BackwardSearch::take(const Conversation& conversation, Table& table, std::uint32_t index) {
  const Step& step = conversation.steps[index];
  if (table.changed[step.to] <= table.taken[index]) return false;
  if (options_.cost_of == nullptr && table.at[step.from] == kAllStates) return false;
  if (options_.cost_of != nullptr && conversation.locations[step.from].asset == nullptr)
    return false;
  const std::uint32_t began = now_;
  const std::int64_t work_before = solver_.work.used();
  solver_.work.spend(1);
  const Diagram before = table.at[step.from];
  const Diagram after = table.at[step.to];
  Diagram states = solver_.before(conversation, step, after, options_.assumptions, imprecision_);
  if (step.writes() && states != after &&
      solver_.program.variables[step.variable].counter.is_simple)
    counters_.insert(step.variable);
  if (options_.cost_of != nullptr)
    states = states.plus(options_.cost_of(conversation.locations[step.from]));
  if (std::abs(states.offset) > kEndOfTime) throw OutOfSteps();
  // What lies behind a location's only step never gets dearer, so the old costs need no comparing.
  if (options_.cost_of != nullptr && conversation.graph.edges(step.from).size() == 1)
    table.at[step.from] = kNoStates;
  const bool has_grown = add(table, step.from, states) && table.at[step.from] != before;
  table.taken[index] = began;
  // The size of a diagram only matters once steps on it have become dear.
  const auto work_done = static_cast<std::size_t>(solver_.work.used() - work_before);
  const bool may_be_large = options_.most_nodes > 0 && 8 * work_done > options_.most_nodes;
  if (has_grown && may_be_large && !conversation.is_on_cycle(step.from))
    table.at[step.from] = reduced(table.at[step.from]);
  return has_grown;
}

/// Takes some items of the sweep order once, and each loop among them that counts until it adds no
/// more. Returns whether anything was added.
bool BackwardSearch::sweep_items(const Conversation& conversation, Table& table,
                                 std::uint32_t first, std::uint32_t end,
                                 std::uint32_t most_rounds) {
  solver_.work.spend((end - first) / 16);
  bool has_grown = false;
  std::uint32_t repeated = 0;  // The furthest item that has been repeated from.
  std::uint32_t repeats = 0;
  for (std::uint32_t index = first; index < end;) {
    const SweepOrder::Item item = conversation.order.items[index];
    const bool adds = take(conversation, table, item.step);
    has_grown = has_grown || adds;
    if (index > repeated) repeats = 0;
    if (adds && item.repeat_from != kNone && ++repeats <= most_rounds) {
      solver_.work.spend((index - item.repeat_from) / 16);
      repeated = std::max(repeated, index);
      index = item.repeat_from;
    } else {
      ++index;
    }
  }
  return has_grown;
}

void BackwardSearch::sweep(const Conversation& conversation, std::uint32_t most_rounds) {
  Table& table = table_of(conversation);
  if (table.is_settled) return;
  bool is_settled = true;
  std::uint32_t first = 0;
  for (const SweepOrder::Part& part : conversation.order.parts) {
    bool has_more =
        sweep_items(conversation, table, first, part.end, most_rounds) && part.is_cyclic;
    for (std::uint32_t round = 1; has_more && round < most_rounds; ++round)
      has_more = sweep_items(conversation, table, first, part.end, most_rounds);
    is_settled = is_settled && !has_more;
    first = part.end;
  }
  table.is_settled = is_settled;
}

void BackwardSearch::solve(const Conversation& conversation) {
  for (std::uint32_t pass = 1;; ++pass) {
    sweep(conversation, pass * kMoreRoundsEachPass);
    if (table_of(conversation).is_settled) return;
    extrapolate(pass);
  }
}

/// Keeps `needed_` to the variables on which the states between conversations depend.
void BackwardSearch::update_needed_variables() {
  const Program& program = solver_.program;
  if (program.is_one_play) return;
  std::vector<Level> levels = solver_.diagrams.census(between_).levels;
  std::vector<Level> known;
  std::erase_if(needed_, [&](VariableId id) {
    known.push_back(program.variables[id].level);
    return !std::ranges::binary_search(levels, known.back());
  });
  std::ranges::sort(known);
  for (const Level level : levels) {
    if (!std::ranges::binary_search(known, level)) needed_.push_back(program.by_level[level]);
  }
}

/// Adds the states from which one play of a conversation leads to a target, or to the states found
/// so far. Returns whether there are new ones.
bool BackwardSearch::play_before(std::uint32_t index, std::uint32_t pass) {
  const Conversation& conversation = solver_.program.conversations[index];
  const std::uint32_t most_rounds = pass * kMoreRoundsEachPass;
  Table& table = table_of(conversation);
  solver_.work.spend(1);
  if (table.pass != pass) table.plays = 0;
  if (conversation.counts && table.plays >= most_rounds) {
    has_put_off_ = true;
    return false;
  }
  table.pass = pass;
  if (!solver_.program.is_one_play) add(table, Conversation::kEnd, between_);
  if (table.is_settled && table.changed[Conversation::kBegin] == 0) return false;
  sweep(conversation, most_rounds);
  has_put_off_ = has_put_off_ || !table.is_settled;
  if (!add_between(table.at[Conversation::kBegin], index)) return false;
  ++table.plays;
  return true;
}

/// Tries conversations until one adds states, and returns whether one did. Only one that has a
/// target or writes a needed variable can. The variable that was needed last goes first: once a
/// play can always give it the right value, the diagram no longer depends on it, and so stays
/// small.
bool BackwardSearch::play_any_before(std::span<const std::uint32_t> with_targets,
                                     std::uint32_t pass) {
  const auto adds_states = [&](std::uint32_t index) { return play_before(index, pass); };
  for (const VariableId variable : std::views::reverse(needed_)) {
    if (std::ranges::any_of(std::views::reverse(solver_.program.writers[variable]), adds_states))
      return true;
  }
  return std::ranges::any_of(with_targets, adds_states);
}

bool BackwardSearch::solve_game(bool stops_early) {
  const Program& program = solver_.program;
  const State start(program);
  solver_.work.spend(program.variables.size() / 16);
  std::vector<std::uint32_t> with_targets;
  with_targets.reserve(tables_.size());
  for (const auto& [conversation, table] : tables_)
    with_targets.push_back(static_cast<std::uint32_t>(conversation - program.conversations.data()));
  for (std::uint32_t pass = 1;; ++pass) {
    has_put_off_ = false;
    do {
      if (stops_early && solver_.contains(between_, start)) return true;
      update_needed_variables();
    } while (play_any_before(with_targets, pass));
    if (!has_put_off_) return solver_.contains(between_, start);
    extrapolate(pass);
  }
}

/// Finishes at once a loop that would count through billions of values, one at a time.
///
/// Beyond the constants that a simple counter is compared with, its steps act alike at every value.
/// Take a band of values there that is one step wide. If the states found so far are the same all
/// across the band, at every location, then a play from further out can come to the band in the
/// same way that a play from its edge crosses it. So those states hold all the way out.
void BackwardSearch::extrapolate(std::uint32_t pass) {
  // A play that is stopped at the end of the range does not act alike, so that must be far off.
  constexpr std::int64_t kLeastStepsToTheEnd = 1 << 12;
  const Assumptions& assumptions = options_.assumptions;
  if (assumptions.side != Assumptions::Side::Sure || options_.cost_of != nullptr ||
      !std::has_single_bit(pass))
    return;
  for (const VariableId id : counters_) {
    const Variable& variable = solver_.program.variables[id];
    const Counter& counter = variable.counter;
    const std::int64_t distance = counter.step * pass + 1;
    const std::int64_t below = counter.lowest_tested - distance;
    const std::int64_t above = counter.highest_tested + distance;
    if (below - variable.low > kLeastStepsToTheEnd * counter.step &&
        below + counter.step <= variable.high)
      extrapolate(variable, {below, below + counter.step}, true);
    if (variable.high - above > kLeastStepsToTheEnd * counter.step &&
        above - counter.step >= variable.low)
      extrapolate(variable, {above - counter.step, above}, false);
  }
}

void BackwardSearch::extrapolate(const Variable& variable, Interval band, bool is_downwards) {
  Diagrams& diagrams = solver_.diagrams;
  const std::int64_t edge = is_downwards ? band.low : band.high;
  const auto at_edge = [&](Diagram states) {
    return diagrams.before_shift(states, variable.level, Shift::to(edge));
  };
  const auto is_uniform = [&](Diagram states) {
    return at_edge(diagrams.merge(states, variable.level, band)) == at_edge(states);
  };
  if (!is_uniform(between_)) return;
  for (const auto& [conversation, table] : tables_) {
    solver_.work.spend(table.at.size() / 4);
    if (!std::ranges::all_of(table.at, is_uniform)) return;
  }
  const Diagram beyond = diagrams.within(
      variable.level, is_downwards ? Interval{variable.low, edge} : Interval{edge, variable.high});
  for (auto& [conversation, table] : tables_) {
    for (LocationId location = 0; location < table.at.size(); ++location)
      add(table, location, diagrams.sum(beyond, at_edge(table.at[location])));
  }
}

}  // namespace cine::flow
