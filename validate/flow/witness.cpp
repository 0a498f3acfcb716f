#include <algorithm>
#include <map>
#include <queue>

#include "compiler/base/ascii.hpp"
#include "compiler/base/strings.hpp"
#include "validate/flow/state_graph.hpp"

// Walks the path to a state once more, and works out which inputs a play needs in order to take it.

namespace cine::flow {
namespace {

/// A value that the game supplies: a flag at the start, or in the answer to an await.
struct GameInput {
  wire::FlagId flag;
  bool is_answer = false;
  std::int64_t low = INT32_MIN;
  std::int64_t high = INT32_MAX;

  std::int64_t nearest_to_zero() const {
    return std::clamp<std::int64_t>(0, low, std::max(low, high));
  }
};

/// A flag holds some input plus an offset, or else something that the story has set.
struct SymbolicValue {
  std::optional<std::size_t> input;
  std::int64_t offset = 0;
};

class InputSolver {
 public:
  explicit InputSolver(const ir::Asset& asset) : asset_(asset), model_(asset) {
    for (const wire::FlagId flag : asset.flags.ids()) {
      flag_values_.push_back({inputs_.size()});
      inputs_.push_back({flag});
    }
  }

  void pass(const ir::Node& node) {
    for (const FlagEffect& effect : model_.effects_of(node).in_order) {
      SymbolicValue& held = flag_values_[effect.flag.index];
      if (effect.kind == FlagEffect::Kind::Add) held.offset += effect.value;
      if (effect.kind == FlagEffect::Kind::Set || effect.kind == FlagEffect::Kind::Computed)
        held = {};
      if (effect.kind == FlagEffect::Kind::Answer) {
        held = {inputs_.size()};
        inputs_.push_back({effect.flag, true});
      }
    }
  }

  void require(const AbstractState& facts) {
    for (const Fact& fact : facts) {
      if (fact.variable >= flag_values_.size()) break;
      const auto [source, offset] = flag_values_[fact.variable];
      if (!source) continue;
      GameInput& input = inputs_[*source];
      if (fact.values.low != INT32_MIN) input.low = std::max(input.low, fact.values.low - offset);
      if (fact.values.high != INT32_MAX)
        input.high = std::min(input.high, fact.values.high - offset);
    }
  }

  void add_inputs(Route& route) const {
    for (const GameInput& input : inputs_) {
      const std::int64_t value = input.nearest_to_zero();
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
  std::vector<GameInput> inputs_;
  std::vector<SymbolicValue> flag_values_;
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

/// Each state has the `option` and the `arrival` by which this path comes to it.
using StatePath = std::vector<State>;

StatePath path_to(const StateGraph& graph, std::uint32_t state) {
  StatePath path;
  for (std::uint32_t at = state; at != kNoVertex; at = graph.states[at].parent)
    path.push_back(graph.states[at]);
  std::ranges::reverse(path);
  return path;
}

/// A shortest path from `start` back to it, without its first visit. No flag is dropped on a cycle
/// that reads it, so each state's abstract state also serves as its `arrival`.
StatePath lap_from(const StateGraph& graph, std::uint32_t start, const Components& cycles) {
  std::map<std::uint32_t, State> found;
  std::queue<std::uint32_t> open({start});
  for (; !found.contains(start); open.pop()) {
    for (const Edge& edge : graph.successors.edges(open.front())) {
      if (cycles.of(edge.to) != cycles.of(start)) continue;
      const State step{.node = graph.states[edge.to].node,
                       .parent = open.front(),
                       .option = edge.option,
                       .arrival = graph.states[edge.to].facts};
      if (found.try_emplace(edge.to, step).second) open.push(edge.to);
    }
  }
  StatePath lap{found.at(start)};
  while (lap.back().parent != start) lap.push_back(found.at(lap.back().parent));
  std::ranges::reverse(lap);
  return lap;
}

Route route_along(const ir::Asset& asset, const StateGraph& graph, const StatePath& path,
                  std::uint32_t narrowed) {
  InputSolver solver(asset);
  Route route{.visits = path.size()};
  for (std::size_t step = 0; step + 1 < path.size(); ++step) {
    const ir::Node& node = asset.nodes[path[step].node];
    solver.pass(node);
    solver.require(graph.abstract_states[path[step + 1].arrival]);
    if (node.exit == wire::Exit::Choice)
      route.choices.push_back(path[step + 1].option - node.options.first);
  }
  if (narrowed != 0) {
    solver.pass(asset.nodes[path.back().node]);
    solver.require(graph.abstract_states[narrowed]);
  }
  if (const std::uint32_t entry = path.front().option; entry > 0)
    route.entry = asset[asset.entries.rows()[entry].name];
  solver.add_inputs(route);
  return route;
}

std::string command_for(const ir::Asset& asset, const StateGraph& graph, const StatePath& path,
                        std::uint32_t narrowed) {
  const Route route = route_along(asset, graph, path, narrowed);
  std::string command = "cine play " + shell_word(asset.file->path);
  if (path.front().option > 0) command += " --entry " + shell_word(route.entry);
  for (std::size_t index = 0; index < route.choices.size(); ++index)
    command += (index == 0 ? " --choose " : ",") + std::to_string(route.choices[index]);
  for (const std::string& flag : route.flags) command += " --flag " + shell_word(flag);
  for (const std::string& answer : route.answers) command += " --answer " + shell_word(answer);
  return command;
}

}  // namespace

Route route_to(const ir::Asset& asset, const StateGraph& graph, std::uint32_t state) {
  return route_along(asset, graph, path_to(graph, state), 0);
}

std::string witness(const ir::Asset& asset, const StateGraph& graph, std::uint32_t state,
                    std::uint32_t narrowed) {
  return command_for(asset, graph, path_to(graph, state), narrowed);
}

std::string witness_of_cycle(const ir::Asset& asset, const StateGraph& graph, std::uint32_t state,
                             const Components& cycles) {
  StatePath path = path_to(graph, state);
  const StatePath lap = lap_from(graph, state, cycles);
  path.insert(path.end(), lap.begin(), lap.end());
  return command_for(asset, graph, path, 0);
}

}  // namespace cine::flow
