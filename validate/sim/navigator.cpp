#include "validate/sim/navigator.hpp"

#include <queue>
#include <set>
#include <tuple>

#include "compiler/base/strings.hpp"
#include "runtime/player/player.hpp"

namespace cine::sim {
namespace {

using wire::Section;

constexpr std::uint32_t kNoPath = UINT32_MAX;
constexpr std::size_t kMostExtraSteps = 100'000;
constexpr std::size_t kMostExtraStepsUnguided = 2000;
constexpr std::size_t kMostAnswers = 256;
constexpr std::size_t kMostSearchBytes = std::size_t{256} << 20U;

/// Without a goal, the distances are to the nearest end.
std::vector<std::uint32_t> distances_to(const wire::AssetView& asset, wire::NodeId goal) {
  const wire::Range<Section::Nodes> nodes = asset.all<Section::Nodes>();
  std::vector<std::vector<std::uint32_t>> before(nodes.count);
  std::vector<std::uint32_t> distances(nodes.count, kNoPath);
  std::queue<std::uint32_t> open;
  for (const wire::NodeId id : nodes) {
    const wire::Node node = asset[id];
    if (node.next) before[node.next.index].push_back(id.index);
    for (const wire::OptionId option : node.options)
      before[asset[option].next.index].push_back(id.index);
    if (goal ? id != goal : node.exit != wire::Exit::End) continue;
    distances[id.index] = 0;
    open.push(id.index);
  }
  for (; !open.empty(); open.pop()) {
    for (const std::uint32_t earlier : before[open.front()]) {
      if (distances[earlier] != kNoPath) continue;
      distances[earlier] = distances[open.front()] + 1;
      open.push(earlier);
    }
  }
  return distances;
}

struct FlagUse {
  /// A value on each side of every comparison's edges, which is all that conditions can tell apart.
  std::set<std::int32_t> edges;
  std::set<std::int32_t> steps;  ///< What is added to it.
};

std::vector<FlagUse> flag_uses(const wire::AssetView& asset) {
  std::vector<FlagUse> uses(asset.all<Section::Flags>().count);
  for (const auto id : asset.all<Section::Tests>()) {
    const wire::Test test = asset[id];
    std::set<std::int32_t>& edges = uses[test.flag.index].edges;
    if (test.high != INT32_MAX) edges.insert({test.high, test.high + 1});
    if (test.low != INT32_MIN) edges.insert({test.low, test.low - 1});
  }
  for (const wire::CueId cue : asset.all<Section::Cues>()) {
    if (!asset.is<wire::AddToFlag>(cue)) continue;
    const auto add = asset.action<wire::AddToFlag>(cue);
    uses[add.flag.index].steps.insert(add.by);
  }
  return uses;
}

/// The answers worth trying for a flag, nearest to zero first. A counter may be added to between
/// the answer and its condition, so it is also tried a step before each edge, and far out on either
/// side.
std::vector<std::int32_t> answers_to_try(const FlagUse& use) {
  constexpr std::int32_t kFar = 1'000'000'000;
  std::set<std::int32_t> values = use.edges;
  for (const std::int64_t step : use.steps) {
    if (values.size() > kMostAnswers) break;
    values.insert({-kFar, kFar});
    for (const std::int32_t edge : use.edges)
      values.insert(static_cast<std::int32_t>(std::clamp<std::int64_t>(edge - step, -kFar, kFar)));
  }
  std::vector<std::int32_t> sorted(values.rbegin(), values.rend());
  std::ranges::stable_sort(sorted, {}, [](std::int64_t value) { return std::abs(value); });
  return sorted;
}

/// The answers worth trying for what an expression may read: small numbers, and the constants of
/// the expressions with their neighbours.
std::vector<StoryValue> constants_to_try(const cine_asset* asset) {
  std::set<StoryValue> values{false, true, -1.0, 0.0, 1.0, 2.0, 1e6, std::string("?")};
  for (const cine_asset* each : asset_and_callees(asset)) {
    const wire::AssetView view = play::unwrap(each);
    for (const wire::ExpressionId id : view.all<Section::Expressions>()) {
      const wire::Expression constant = view[id];
      if (constant.operation != wire::Operation::Constant || values.size() > kMostAnswers) continue;
      if (constant.text) values.emplace(std::string(view.name(constant.text)));
      values.insert({constant.number - 1, constant.number, constant.number + 1});
    }
  }
  return {values.begin(), values.end()};
}

std::vector<StoryValue> answers_to_try(const story::Declaration& declared,
                                       std::span<const StoryValue> constants) {
  std::set<StoryValue> values;
  for (const StoryValue& constant : constants) {
    if (const std::optional<story::Datum> accepted = declared.accept(as_datum(constant)))
      values.insert(copy_of(*accepted));
  }
  std::string_view members = declared.members != nullptr ? declared.members : "";
  while (!members.empty()) values.emplace(std::string(take_until(members, '\n')));
  return {values.begin(), values.end()};
}

}  // namespace

std::vector<TestedRange> tested_ranges(const cine_asset* asset) {
  std::vector<TestedRange> ranges;
  if (!depends_on_tests_alone(asset)) return ranges;
  for (const auto& [edges, steps] : flag_uses(play::unwrap(asset))) {
    TestedRange& range = ranges.emplace_back();
    if (edges.empty()) {
      range = {0, 0};
      continue;
    }
    if (steps.empty() || *steps.begin() >= 0) range.high = *edges.rbegin();
    if (steps.empty() || *steps.rbegin() <= 0) range.low = *edges.begin();
  }
  return ranges;
}

bool is_decision_point(const cine_event& event) {
  return event.kind == CINE_EVENT_CHOICE ||
         (event.kind == CINE_EVENT_AWAIT && event.as.awaited.sets.count > 0);
}

void decide(Player& player, const cine_event& event, const Decision& decision) {
  if (event.kind == CINE_EVENT_CHOICE) player.choose(decision.option);
  for (const auto& [name, value] : decision.answer)
    player.answer(event.token, name.c_str(), as_cine_value(value));
}

void choose_first_offered(Player& player) {
  const std::vector<cine_option> options = player.options();
  const auto first = std::ranges::find_if(options, &cine_option::offered);
  player.choose(static_cast<std::uint32_t>(first - options.begin()));
}

void let_skips_go_from_cue_to_cue(Player& player) {
  player.configure([](cine_settings& settings) { settings.skip_step = CINE_NEVER; });
}

/// A* over decision points. Its estimate is the distance in the control-flow graph or, if the
/// navigator has a guide, the prover's.
class Navigator::Search {
 public:
  Search(const Navigator& navigator, const std::deque<std::uint32_t>& choices, bool answers_awaits)
      : navigator_(navigator),
        choices_(choices),
        answers_awaits_(answers_awaits),
        player_(navigator.asset_),
        steps_left_(8 * navigator.nodes_ +
                    (navigator.guide_ ? kMostExtraSteps : kMostExtraStepsUnguided)) {
    let_skips_go_from_cue_to_cue(player_);
  }

  Plan run(const Player& from, const cine_event& event, const FunctionAnswers& functions) {
    player_.restore(from.save());
    points_.push_back({.memory = copy_memory(), .functions = functions, .event = event});
    open_.push({0, 0, 0});
    const std::size_t most_open = kMostSearchBytes / memory().size();
    while (!open_.empty() && steps_left_ > 0 && open_.size() <= most_open) {
      const std::size_t index = open_.top().point;
      open_.pop();
      DecisionPoint& point = points_[index];
      if (!is_decision_point(point.event)) return path_to(index);
      const std::vector<std::byte> saved = std::move(point.memory);
      std::ranges::copy(saved, memory().begin());
      const std::span<const std::uint32_t> progress = point.functions.progress();
      const std::uint64_t state = story_state_hash(player_, navigator_.ranges_);
      if (!seen_.emplace(state, point.choices_taken, Progress(progress.begin(), progress.end()))
               .second)
        continue;
      point.state = story_state_hash(player_);
      for (const Decision& decision : decisions_at(point)) {
        std::ranges::copy(saved, memory().begin());
        try_decision(index, decision);
      }
    }
    has_given_up = steps_left_ == 0 || !open_.empty();
    return {};
  }

  bool has_given_up = false;

 private:
  using Progress = std::vector<std::uint32_t>;

  struct DecisionPoint {
    std::vector<std::byte> memory;
    FunctionAnswers functions;
    cine_event event;
    std::size_t parent = 0;
    Decision decision;  ///< The decision that leads here from the parent.
    std::uint64_t nodes = 0;
    std::size_t choices_taken = 0;  ///< How many of the given choices lie behind it.
    std::uint64_t least_nodes = 0;  ///< What the guide last said that the whole path would take.
    std::uint64_t state = 0;
  };

  struct Candidate {
    std::uint64_t estimate;
    std::uint64_t distance;  ///< Breaks ties; after it, the option written first wins.
    std::size_t point;

    auto operator<=>(const Candidate&) const = default;
  };

  /// The search has one player, whose memory never moves, so copying that memory back undoes any
  /// play. That is far cheaper than a snapshot, which is encoded and verified row by row.
  std::span<std::byte> memory() { return play::unwrap(player_.get()).memory(); }
  std::vector<std::byte> copy_memory() { return {memory().begin(), memory().end()}; }

  std::vector<Decision> decisions_at(const DecisionPoint& point) const {
    const cine_event& event = point.event;
    std::vector<Decision> decisions;
    if (event.kind == CINE_EVENT_CHOICE) {
      const std::vector<cine_option> options = player_.options();
      for (std::uint32_t index = 0; index < options.size(); ++index) {
        const bool is_allowed =
            point.choices_taken == choices_.size() || choices_[point.choices_taken] == index;
        if (options[index].offered && is_allowed) decisions.push_back({index, {}});
      }
      return decisions;
    }
    decisions.emplace_back();
    for (const cine_value& flag : answers_awaits_ ? values_of(event.asset, event.as.awaited.sets)
                                                  : std::vector<cine_value>{}) {
      const auto values = navigator_.candidate_answers_.find(flag.text != nullptr ? flag.text : "");
      if (values == navigator_.candidate_answers_.end()) continue;
      for (std::size_t earlier = 0, count = decisions.size(); earlier < count; ++earlier) {
        for (const StoryValue& value : values->second) {
          if (decisions.size() >= kMostAnswers) return decisions;
          decisions.push_back(decisions[earlier]);
          decisions.back().answer[flag.text] = value;
        }
      }
    }
    return decisions;
  }

  void try_decision(std::size_t from, const Decision& decision) {
    decide(player_, points_[from].event, decision);
    player_.skip();
    std::uint64_t nodes = points_[from].nodes;
    std::size_t choices_taken = points_[from].choices_taken;
    if (decision.option != CINE_NONE && choices_taken < choices_.size()) ++choices_taken;
    FunctionAnswers functions = points_[from].functions;
    std::uint64_t least_nodes = points_[from].least_nodes;
    while (const std::optional<cine_event> event = player_.next()) {
      if (event->kind == CINE_EVENT_FUNCTION) functions.answer_as_expected(player_);
      if (event->kind == CINE_EVENT_NODE) {
        ++nodes;
        if (steps_left_ == 0 || --steps_left_ == 0 || distance() == kNoPath) return;
        if (navigator_.guide_ && event->asset == navigator_.asset_) {
          const std::optional<std::uint32_t> rest =
              navigator_.guide_->nodes_to_an_end(play::unwrap(player_.get()));
          if (!rest) return;
          least_nodes = nodes + *rest;
        }
      }
      if (!has_arrived(*event) && !is_decision_point(*event)) continue;
      const std::uint64_t estimate = std::max(nodes + distance(), least_nodes);
      open_.push({estimate, estimate - nodes, points_.size()});
      points_.push_back(
          {copy_memory(), functions, *event, from, decision, nodes, choices_taken, least_nodes});
      return;
    }
  }

  bool has_arrived(const cine_event& event) const {
    if (!navigator_.goal_)
      return event.kind == CINE_EVENT_END && event.as.end.reason == CINE_END_FINISHED;
    const play::Player& outermost = play::unwrap(player_.get());
    return event.kind == CINE_EVENT_NODE && outermost.callee == nullptr &&
           outermost.play.node.id == navigator_.goal_;
  }

  std::uint32_t distance() const {
    std::uint32_t sum = 0;
    for (const play::Player* level = &play::unwrap(player_.get()); level != nullptr;
         level = level->callee) {
      const std::uint32_t own =
          navigator_.distances_.at(play::wrap(level->asset))[level->play.node.id.index];
      if (own == kNoPath) return kNoPath;
      sum += own;
    }
    return sum;
  }

  Plan path_to(std::size_t index) const {
    Plan path;
    for (; index != 0; index = points_[index].parent)
      path.push_front({points_[index].decision, points_[points_[index].parent].state});
    return path;
  }

  const Navigator& navigator_;
  const std::deque<std::uint32_t>& choices_;
  bool answers_awaits_;
  Player player_;
  std::size_t steps_left_;
  std::deque<DecisionPoint> points_;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> open_;
  std::set<std::tuple<std::uint64_t, std::size_t, Progress>> seen_;
};

Navigator::Navigator(const cine_asset* asset, wire::NodeId goal)
    : asset_(asset), goal_(goal), ranges_(tested_ranges(asset)) {
  for (const cine_asset* each : asset_and_callees(asset)) {
    const wire::AssetView view = play::unwrap(each);
    distances_[each] = distances_to(view, each == asset ? goal : wire::NodeId{});
    nodes_ += view.count(Section::Nodes);
    const std::vector<FlagUse> uses = flag_uses(view);
    for (const wire::FlagId flag : view.all<Section::Flags>()) {
      if (uses[flag.index].edges.empty()) continue;
      for (const std::int32_t value : answers_to_try(uses[flag.index]))
        candidate_answers_[view.name_of(flag)].emplace_back(static_cast<double>(value));
    }
  }
  if (depends_on_tests_alone(asset)) return;
  const wire::AssetView view = play::unwrap(asset);
  const std::vector<StoryValue> constants = constants_to_try(asset);
  for (const wire::VariableId id : view.all<Section::Variables>()) {
    if (view[id].owner < wire::Owner::Hidden)
      candidate_answers_[view.name_of(id)] = answers_to_try({view, id}, constants);
  }
  for (const wire::FlagId flag : view.all<Section::Flags>()) {
    for (const StoryValue& value : constants) {
      if (std::holds_alternative<double>(value) && as_flag_value(value))
        candidate_answers_[view.name_of(flag)].push_back(value);
    }
  }
}

Plan Navigator::search(const Player& from, const cine_event& event,
                       const std::deque<std::uint32_t>& choices, const FunctionAnswers& functions,
                       bool answers_awaits) const {
  Search first(*this, choices, answers_awaits);
  Plan path = first.run(from, event, functions);
  if (!first.has_given_up || guide_ || goal_) return path;
  guide_.emplace(play::unwrap(asset_));
  return Search(*this, choices, answers_awaits).run(from, event, functions);
}

Plan Navigator::plan(const Player& from, const cine_event& event,
                     const std::deque<std::uint32_t>& choices,
                     const FunctionAnswers& functions) const {
  Plan path = search(from, event, choices, functions, false);
  if (path.empty() && !candidate_answers_.empty())
    path = search(from, event, choices, functions, true);
  // The play should still get as far as those choices, to show what is wrong with them.
  if (path.empty() && !choices.empty()) path = plan(from, event, {}, functions);
  return path;
}

}  // namespace cine::sim
