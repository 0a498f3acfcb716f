#include <algorithm>
#include <map>
#include <queue>

#include "compiler/base/ascii.hpp"
#include "compiler/base/strings.hpp"
#include "validate/flow/state_graph.hpp"

// Walks the way to a state once more, and works out which inputs a play needs in order to take it.

namespace cine::flow {
namespace {

/// A value that the game supplies: a flag at the start, or in the answer to an await.
struct Input {
  wire::FlagId flag;
  bool is_answer = false;
  std::int64_t low = INT32_MIN;
  std::int64_t high = INT32_MAX;

  std::int64_t plainest() const { return std::clamp<std::int64_t>(0, low, std::max(low, high)); }
};

/// A flag holds some input plus an offset, or else something that the story has set.
struct Holding {
  std::optional<std::size_t> input;
  std::int64_t offset = 0;
};

class InputSolver {
 public:
  explicit InputSolver(const ir::Asset& asset) : asset_(asset), model_(asset) {
    for (const wire::FlagId flag : asset.flags.ids()) {
      holdings_.push_back({inputs_.size()});
      inputs_.push_back({flag});
    }
  }

  void pass(const ir::Node& node) {
    for (const Effect& effect : model_.effects_of(node).in_order) {
      Holding& holding = holdings_[effect.flag.index];
      if (effect.kind == Effect::Kind::Add) holding.offset += effect.value;
      if (effect.kind == Effect::Kind::Set) holding = {};
      if (effect.kind == Effect::Kind::Answer) {
        holding = {inputs_.size()};
        inputs_.push_back({effect.flag, true});
      }
    }
  }

  void require(const AbstractState& known) {
    for (const Fact& fact : known) {
      if (fact.variable >= holdings_.size()) break;
      const auto [source, offset] = holdings_[fact.variable];
      if (!source) continue;
      Input& input = inputs_[*source];
      if (fact.values.low != INT32_MIN) input.low = std::max(input.low, fact.values.low - offset);
      if (fact.values.high != INT32_MAX)
        input.high = std::min(input.high, fact.values.high - offset);
    }
  }

  void add_inputs(Route& route) const {
    for (const Input& input : inputs_) {
      const std::int64_t value = input.plainest();
      if (!input.is_answer && value == 0) continue;
      std::vector<std::string>& settings = input.is_answer ? route.answers : route.flags;
      settings.push_back(std::string(asset_[asset_.flags[input.flag].name]) + '=' +
                         (value == 1   ? "true"
                          : value == 0 ? "false"
                                       : std::to_string(value)));
    }
  }

 private:
  const ir::Asset& asset_;
  FlagModel model_;
  std::vector<Input> inputs_;
  std::vector<Holding> holdings_;
};

std::string shell_word(std::string_view word) {
  const auto is_safe = [](char character) {
    return is_ascii_name_part(character) || std::string_view("+,-./:=").find(character) != kNowhere;
  };
  if (!word.empty() && std::ranges::all_of(word, is_safe)) return std::string(word);
  std::string quoted = "'";
  for (const char character : word)
    quoted += character == '\'' ? "'\\''" : std::string(1, character);
  return quoted + "'";
}

/// Each state has the `option` and the `arrival` by which this way comes to it.
using Way = std::vector<State>;

Way way_to(const StateGraph& story, std::uint32_t state) {
  Way way;
  for (std::uint32_t at = state; at != kNoVertex; at = story.states[at].parent)
    way.push_back(story.states[at]);
  std::ranges::reverse(way);
  return way;
}

/// A shortest way from `start` back to it, without its first visit. No flag is dropped on a cycle
/// that reads it, so what a state knows serves as what was known on arrival.
Way lap_from(const StateGraph& story, std::uint32_t start, const Components& cycles) {
  std::map<std::uint32_t, State> found;
  std::queue<std::uint32_t> open({start});
  for (; !found.contains(start); open.pop()) {
    for (const Edge& edge : story.graph.edges(open.front())) {
      if (cycles.of(edge.to) != cycles.of(start)) continue;
      const State step{.node = story.states[edge.to].node,
                       .parent = open.front(),
                       .option = edge.option,
                       .arrival = story.states[edge.to].knowledge};
      if (found.try_emplace(edge.to, step).second) open.push(edge.to);
    }
  }
  Way lap{found.at(start)};
  while (lap.back().parent != start) lap.push_back(found.at(lap.back().parent));
  std::ranges::reverse(lap);
  return lap;
}

Route route_along(const ir::Asset& asset, const StateGraph& story, const Way& way,
                  std::uint32_t narrowed) {
  InputSolver solver(asset);
  Route route{.visits = way.size()};
  for (std::size_t step = 0; step + 1 < way.size(); ++step) {
    const ir::Node& node = asset.nodes[way[step].node];
    solver.pass(node);
    solver.require(story.knowledge[way[step + 1].arrival]);
    if (node.exit == wire::Exit::Choice)
      route.choices.push_back(way[step + 1].option - node.options.first);
  }
  if (narrowed != 0) {
    solver.pass(asset.nodes[way.back().node]);
    solver.require(story.knowledge[narrowed]);
  }
  if (const std::uint32_t entry = way.front().option; entry > 0)
    route.entry = asset[asset.entries.rows()[entry].name];
  solver.add_inputs(route);
  return route;
}

std::string command_for(const ir::Asset& asset, const StateGraph& story, const Way& way,
                        std::uint32_t narrowed) {
  const Route route = route_along(asset, story, way, narrowed);
  std::string command = "cine play " + shell_word(asset.file->path);
  if (way.front().option > 0) command += " --entry " + shell_word(route.entry);
  for (std::size_t index = 0; index < route.choices.size(); ++index)
    command += (index == 0 ? " --choose " : ",") + std::to_string(route.choices[index]);
  for (const std::string& flag : route.flags) command += " --flag " + shell_word(flag);
  for (const std::string& answer : route.answers) command += " --answer " + shell_word(answer);
  return command;
}

}  // namespace

Route route_to(const ir::Asset& asset, const StateGraph& story, std::uint32_t state) {
  return route_along(asset, story, way_to(story, state), 0);
}

std::string witness(const ir::Asset& asset, const StateGraph& story, std::uint32_t state,
                    std::uint32_t narrowed) {
  return command_for(asset, story, way_to(story, state), narrowed);
}

std::string witness_of_cycle(const ir::Asset& asset, const StateGraph& story, std::uint32_t state,
                             const Components& cycles) {
  Way way = way_to(story, state);
  const Way lap = lap_from(story, state, cycles);
  way.insert(way.end(), lap.begin(), lap.end());
  return command_for(asset, story, way, 0);
}

}  // namespace cine::flow
