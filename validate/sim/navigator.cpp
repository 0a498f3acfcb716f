#include "validate/sim/navigator.hpp"

#include <queue>
#include <set>
#include <tuple>

#include "runtime/player/player.hpp"

namespace cine::sim {
namespace {

using wire::Section;

constexpr std::uint32_t kNoPath = UINT32_MAX;
constexpr std::size_t kMostExtraSteps = 100'000;
constexpr std::size_t kMostExtraStepsUnguided = 2000;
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

}  // namespace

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
    : asset_(asset),
      goal_(goal),
      candidate_answers_(candidate_answers(asset)),
      ranges_(tested_ranges(asset)) {
  for (const cine_asset* each : asset_and_callees(asset)) {
    const wire::AssetView view = play::unwrap(each);
    distances_[each] = distances_to(view, each == asset ? goal : wire::NodeId{});
    nodes_ += view.count(Section::Nodes);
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
