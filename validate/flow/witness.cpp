#include "validate/flow/witness.hpp"

#include <fmt/core.h>
#include <set>

#include "compiler/base/ascii.hpp"
#include "runtime/story/random.hpp"

namespace cine::flow {
namespace {

/// The first seed from which the runtime's generator gives these throws.
std::optional<std::uint64_t> seed_for(std::span<const Draw> throws) {
  constexpr std::uint64_t kMostSeeds = 1U << 22U;
  for (std::uint64_t seed = 0; seed < kMostSeeds; ++seed) {
    story::Random random{seed};
    const auto is_thrown = [&](const Draw& draw) {
      return random.below(draw.sides) + 1.0 == draw.value;
    };
    if (std::ranges::all_of(throws, is_thrown)) return seed;
  }
  return {};
}

class RouteWriter {
 public:
  RouteWriter(const Program& program, const Play& play, State& state, Witness& witness)
      : program_(program),
        conversation_(program.conversations[play.conversation]),
        state_(state),
        witness_(witness),
        route_(witness.plays.emplace_back(Route{conversation_.asset})) {}

  void add(const Move& move) {
    const Step& step = conversation_.steps[move.step];
    const Location& from = conversation_.locations[step.from];
    switch (step.cause) {
      case Step::Cause::Player:
        route_.choices.push_back(step.option.index - from.asset->nodes[from.node].options.first);
        break;
      case Step::Cause::Chance: add_random_pick(move); break;
      case Step::Cause::IdleChance: throws_.push_back({.value = 1, .sides = 1}); break;
      case Step::Cause::Answer: route_.answers.push_back(setting(step.variable, move.value)); break;
      case Step::Cause::StartValue:
        if (move.value != state_[step.variable])
          route_.flags.push_back(setting(step.variable, move.value));
        break;
      case Step::Cause::Entry:
        if (step.entry > 0)
          route_.entry = (*route_.asset)[route_.asset->entries.rows()[step.entry].name];
        break;
      case Step::Cause::Story:
      case Step::Cause::Draw: break;
    }
    if (step.cause == Step::Cause::Answer) results_.clear();
    if (step.action == Step::Action::Record) add_draws(step.term);
    if (step.action == Step::Action::Estimate) witness_.rests_on_estimates = true;
    if (step.timing == Step::Timing::LateAnswer) witness_.obstacle = Witness::Obstacle::LateAnswer;
    has_race_ = has_race_ ||
                std::ranges::any_of(conversation_.graph.edges(step.from), [&](const Edge& edge) {
                  return conversation_.steps[edge.label].timing == Step::Timing::OtherOrder;
                });
    state_.take(step, move.value);
    const Location& to = conversation_.locations[step.to];
    if (to.begins_node) route_.nodes.push_back(to.asset->written_name(to.node));
    if (to.waits_for_player || step.cause == Step::Cause::Player) silent_run_.clear();
    if (to.begins_node && !to.waits_for_player && !silent_run_.insert(step.to).second)
      route_.has_silent_lap = true;
  }

  void finish() {
    std::ranges::sort(route_.flags);
    // The usual order of a race is the one in which no await holds anything up.
    route_.finishes_tasks_at_once = has_race_ && !route_.answers.empty();
    if (throws_.empty()) return;
    route_.seed = seed_for(throws_);
    if (!route_.seed) witness_.obstacle = Witness::Obstacle::RareChance;
  }

 private:
  std::string setting(VariableId id, double value) const {
    const Variable& variable = program_.variables[id];
    const bool is_truth = variable.is_flag && (value == 0 || value == 1);
    return fmt::format(
        "{}={}", variable.is_flag ? variable.name : wire::written_variable_name(variable.name),
        program_.terms.as_text(is_truth ? ValueType::Bool : variable.type, value));
  }

  void add_draws(TermId term) {
    std::vector<Draw> draws;
    program_.terms.evaluate(term, state_.values(), &draws);
    for (const Draw& draw : draws) {
      if (draw.sides > 0) {
        throws_.push_back(draw);
      } else {
        route_.functions.push_back(setting(draw.input, draw.value));
        witness_.rests_on_estimates = true;
        const std::string_view name = program_.variables[draw.input].name;
        if (results_.try_emplace({name, draw.arguments}, draw.value).first->second != draw.value)
          witness_.changing_function = name;
      }
    }
  }

  void add_random_pick(const Move& move) {
    Draw& draw = throws_.emplace_back();
    for (const Edge& edge : conversation_.graph.edges(conversation_.steps[move.step].from)) {
      if (state_.allows(conversation_.steps[edge.label])) ++draw.sides;
      if (edge.label == move.step) draw.value = draw.sides;
    }
  }

  const Program& program_;
  const Conversation& conversation_;
  State& state_;
  Witness& witness_;
  Route& route_;
  std::vector<Draw> throws_;
  /// The result of each function, by its name and arguments.
  std::map<std::pair<std::string_view, std::vector<double>>, double> results_;
  std::set<LocationId> silent_run_;  ///< The nodes since the last line or choice.
  bool has_race_ = false;
};

std::string shell_word(std::string_view word) {
  const auto is_safe = [](char character) {
    return is_ascii_name_part(character) ||
           std::string_view("+,-./:=").find(character) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_safe)) return std::string(word);
  std::string quoted = "'";
  for (const char character : word)
    quoted += character == '\'' ? "'\\''" : std::string(1, character);
  return quoted + "'";
}

}  // namespace

std::vector<std::string> Route::arguments() const {
  const std::string& path = asset->file->path;
  std::vector<std::string> words{
      "play", path.starts_with('-') || path.starts_with('@') ? "./" + path : path};
  const auto add = [&](const std::string& option, const std::string& value) {
    if (value.starts_with('-') || value.starts_with('@'))
      return words.push_back(option + '=' + value);
    words.insert(words.end(), {option, value});
  };
  if (!entry.empty()) add("--entry", entry);
  std::string listed;
  for (const std::uint32_t choice : choices)
    listed += fmt::format("{}{}", listed.empty() ? "" : ",", choice);
  if (!listed.empty()) add("--choose", listed);
  for (const std::string& flag : flags) add("--flag", flag);
  for (const std::string& answer : answers) add("--answer", answer);
  for (const std::string& function : functions) add("--function", function);
  if (seed) add("--seed", std::to_string(*seed));
  if (finishes_tasks_at_once) add("--walks", "instant");
  return words;
}

Witness witness_of(const Program& program, const Trace& trace) {
  Witness witness;
  State state(program);
  for (const Play& play : trace) {
    RouteWriter writer(program, play, state, witness);
    for (const Move& move : play.moves) writer.add(move);
    writer.finish();
  }
  return witness;
}

std::string shell_command(std::span<const Route> plays) {
  std::string command;
  for (const Route& route : plays) {
    command += command.empty() ? "cine" : " && cine";
    for (const std::string& word : route.arguments()) command += ' ' + shell_word(word);
    if (plays.size() > 1) command += " --state new-game.json";
  }
  return command;
}

}  // namespace cine::flow
