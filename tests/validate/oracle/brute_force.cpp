#include "tests/validate/oracle/brute_force.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "runtime/player/variables.hpp"

namespace cine::test {
namespace {

using Kind = PlayedState::Kind;

/// A throw is known by its remainder, so a die or a pick may have 1, 2, 3 or 6 sides.
constexpr std::uint32_t kThrowRemainders = 6;

std::uint64_t seed_that_throws(const std::vector<std::uint32_t>& throws) {
  // The later throws are 0, as far as one node can need them.
  constexpr std::size_t kMostThrows = 4;
  static std::map<std::vector<std::uint32_t>, std::uint64_t> seeds;
  static std::uint64_t next_seed = 0;
  if (throws.size() > kMostThrows) throw TooManyStates();
  std::vector<std::uint32_t> wanted = throws;
  wanted.resize(kMostThrows);
  for (; !seeds.contains(wanted); ++next_seed) {
    story::Random random{next_seed};
    std::vector<std::uint32_t> thrown(kMostThrows);
    for (std::uint32_t& each : thrown) each = random.below(kThrowRemainders);
    seeds.emplace(thrown, next_seed);
  }
  return seeds[wanted];
}

std::size_t throws_between(story::Random random, const story::Random& after) {
  std::size_t count = 0;
  for (; random.state != after.state; ++count) random.below(1);
  return count;
}

template <class... Scalar>
void append_scalars(std::string& bytes, Scalar... values) {
  (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
}

/// Adds how far a player is into the node from which it plays another asset.
void append_progress(std::string& bytes, const play::Player& caller) {
  const play::NodeState& node = caller.play.node;
  const Time now = caller.play.now;
  append_scalars(bytes, node.shown, node.text_speed, node.fast_forwarded, node.earliest_end - now);
  for (const play::CueClock& clock : {node.typing, node.timeline})
    append_scalars(bytes, clock.fired, clock.origin - (clock.held() ? clock.held_since : now));
  for (const play::Task& task : caller.tasks)
    append_scalars(bytes, task.cue ? task.until - now : kNoTime);
}

}  // namespace

std::size_t BruteForce::Attempt::decide(std::size_t count) {
  if (decisions.size() == alternatives.size()) decisions.push_back(0);
  alternatives.push_back(count);
  if (decisions[alternatives.size() - 1] >= count)
    throw std::logic_error("the same decisions led to different plays");
  return decisions[alternatives.size() - 1];
}

bool BruteForce::Attempt::advance() {
  while (!decisions.empty() && ++decisions.back() == alternatives[decisions.size() - 1])
    decisions.pop_back();
  *this = {.decisions = std::move(decisions)};
  return !decisions.empty();
}

BruteForce::BruteForce(const cine_asset* asset, const Domains& domains, std::size_t most_states,
                       Chance chance)
    : player_(asset),
      inside_(play::unwrap(player_.get())),
      domains_(domains),
      most_states_(most_states),
      chance_(chance),
      start_values_(values()) {}

sim::StoryValues BruteForce::values() const {
  const wire::AssetView& asset = inside_.asset;
  sim::StoryValues all;
  for (const wire::FlagId id : asset.all<wire::Section::Flags>())
    all[asset.name_of(id)] = static_cast<double>(inside_.flags[id.index].value);
  for (const wire::VariableId id : asset.all<wire::Section::Variables>())
    all[asset.name_of(id)] = sim::copy_of(inside_.variables[id.index].value.get());
  return all;
}

std::size_t BruteForce::explore(const std::string& entry, const sim::StoryValues& values) {
  const wire::AssetView& asset = inside_.asset;
  play::clear(inside_);
  if (player_.start(entry.empty() ? nullptr : entry.c_str()) != CINE_OK)
    throw std::logic_error("the play does not start");
  for (const auto& [name, value] : values) {
    if (const wire::VariableId variable = asset.find_variable(name.c_str())) {
      play::set_variable(inside_, variable, sim::as_datum(value));
    } else if (const wire::FlagId flag = asset.find<wire::Section::Flags>(name.c_str())) {
      play::set_flag(inside_, flag, sim::as_flag_value(value).value());
    }
  }
  cine_event event = player_.next().value();
  while (event.kind != CINE_EVENT_NODE) event = player_.next().value();
  std::size_t next = graph_.size();
  const std::size_t start = state_after(event, 0);
  for (; next < graph_.size(); ++next) {
    if (memories_[next].empty()) continue;
    std::set<Transition> found;
    expand(next, {}, found);
    graph_[next].transitions.assign(found.begin(), found.end());
    memories_[next] = {};
  }
  return start;
}

std::string BruteForce::fingerprint() const {
  std::string bytes;
  for (const play::FlagState& flag : inside_.flags) append_scalars(bytes, flag.value);
  for (const play::VariableState& variable : inside_.variables) {
    append_scalars(bytes, variable.value.number);
    bytes.append(variable.value.text).push_back('\0');
  }
  if (!inside_.showing() || inside_.play.phase == play::PlayPhase::Ended) return bytes;
  if (chance_ == Chance::SeedZero) append_scalars(bytes, inside_.random.state);
  for (const play::Player* level = &inside_; level != nullptr; level = level->callee) {
    append_scalars(bytes, level->asset.row(), level->play.node.id.index);
    for (const play::OnceState& once : level->onces) append_scalars(bytes, once.used);
    if (level->callee != nullptr) append_progress(bytes, *level);
  }
  return bytes;
}

std::size_t BruteForce::state_after(const cine_event& event, std::size_t from) {
  const bool is_stuck = event.kind != CINE_EVENT_NODE && event.as.end.reason == CINE_END_STUCK;
  const auto [known, is_new] = states_.try_emplace(
      is_stuck ? "stuck after " + std::to_string(from) : fingerprint(), graph_.size());
  if (!is_new) return known->second;
  if (graph_.size() == most_states_) throw TooManyStates();
  PlayedState state{.conversation = inside_.asset.id()};
  std::vector<std::byte>& memory = memories_.emplace_back();
  if (is_stuck) {
    state.kind = Kind::Stuck;
    state.node = {play::current(player_.get()).asset.id(),
                  play::current(player_.get()).play.node.id.index};
  } else if (event.kind == CINE_EVENT_END) {
    state.values = values();
  } else {
    const play::Player& running = play::current(player_.get());
    const wire::Node node = running.node();
    state.kind = node.delivery || node.exit == wire::Exit::Choice ? Kind::Spoken : Kind::Silent;
    state.node = {running.asset.id(), running.play.node.id.index};
    const std::span<const std::byte> bytes = inside_.memory();
    memory.assign(bytes.data(), bytes.data() + bytes.size());
  }
  graph_.push_back(std::move(state));
  return known->second;
}

/// Plays a node with these first throws, and then with each other value of each later one.
void BruteForce::expand(std::size_t from, std::vector<std::uint32_t> throws,
                        std::set<Transition>& found) {
  const std::uint64_t seed = seed_that_throws(throws);
  std::size_t most_throws = 0;
  Attempt attempt;
  do {
    play_node(from, seed, attempt);
    found.insert(attempt.transition);
    if (chance_ == Chance::Any)
      most_throws = std::max(most_throws, throws_between({seed}, inside_.random));
  } while (attempt.advance());
  while (throws.size() < most_throws) {
    for (throws.push_back(kThrowRemainders - 1); throws.back() > 0; --throws.back())
      expand(from, throws, found);
  }
}

void BruteForce::play_node(std::size_t from, std::uint64_t seed, Attempt& attempt) {
  constexpr std::size_t kPlaysForAState = 5;
  if (++plays_ > kPlaysForAState * most_states_) throw TooManyStates();
  std::memcpy(static_cast<void*>(&inside_), memories_[from].data(), memories_[from].size());
  if (chance_ == Chance::Any) play::set_random(play::current(player_.get()), {seed});
  const bool presses_early = choose_speed(attempt);
  const Time began = player_.time();
  for (;;) {
    const std::optional<cine_event> event = player_.next();
    if (!event) {
      player_.advance(cine_player_due(player_.get()) - player_.time());
      continue;
    }
    const bool has_ended =
        event->kind == CINE_EVENT_END ||
        (event->kind == CINE_EVENT_RETURN && event->as.end.reason == CINE_END_STUCK);
    if (event->kind == CINE_EVENT_NODE || has_ended) {
      attempt.transition.takes = player_.time() - began;
      attempt.transition.to = state_after(*event, from);
      return;
    }
    if (event->kind == CINE_EVENT_LINE && presses_early) player_.press();
    respond(*event, attempt);
  }
}

/// The speed only matters where a line has a timeline. Returns whether to press as it begins.
bool BruteForce::choose_speed(Attempt& attempt) {
  constexpr std::array kSpeeds{1.0, 1.0, 0.5, 0.01, 100.0};
  play::Player& running = play::current(player_.get());
  const wire::Node node = running.node();
  const bool matters = node.delivery && node.timeline.count > 0 && chance_ == Chance::Any;
  const std::size_t way = matters ? attempt.decide(kSpeeds.size()) : 0;
  running.local.text_speed = kSpeeds.at(way);
  attempt.transition.is_at_normal_speed = way == 0;
  return way == 1;
}

void BruteForce::respond(const cine_event& event, Attempt& attempt) {
  if (event.kind == CINE_EVENT_FUNCTION) return answer_function(event, attempt);
  attempt.results.clear();
  if (event.kind == CINE_EVENT_LINE_COMPLETE) player_.press();
  if (event.kind == CINE_EVENT_TASK_ENDED) attempt.unanswered.erase(event.token);
  if (event.kind == CINE_EVENT_CHOICE) {
    const std::vector<cine_option> options = player_.options();
    std::vector<std::uint32_t> offered;
    for (std::uint32_t index = 0; index < options.size(); ++index) {
      if (options[index].offered) offered.push_back(index);
    }
    player_.choose(attempt.transition.option = offered[attempt.decide(offered.size())]);
  }
  if (event.kind != CINE_EVENT_FLAG && event.kind != CINE_EVENT_ADD &&
      event.kind != CINE_EVENT_SET && event.kind != CINE_EVENT_AWAIT)
    return;
  if (event.kind == CINE_EVENT_AWAIT) begin_await(event, attempt);

  // An await that is left open may be answered after any change, or never.
  std::erase_if(attempt.unanswered, [&](const auto& await) {
    const std::size_t way = attempt.decide(await.first == event.token ? 2 : 3);
    if (way > 0) answer_await(await.first, await.second, attempt);
    if (way > 1) player_.finish(await.first);
    return way > 0;
  });
}

void BruteForce::answer_function(const cine_event& event, Attempt& attempt) {
  if (chance_ == Chance::SeedZero) return;
  std::string call = event.as.function.name;
  for (const cine_value& argument : player_.arguments())
    call += argument.kind == CINE_VALUE_TEXT ? argument.text : std::to_string(argument.number);
  const std::vector<sim::StoryValue>& domain = domains_.at(event.as.function.name);
  if (!attempt.results.contains(call))
    attempt.results[call] = domain[attempt.decide(domain.size())];
  if (player_.give(sim::as_cine_value(attempt.results[call])) != CINE_OK)
    throw std::logic_error("the runtime refuses a result of " + call);
}

void BruteForce::begin_await(const cine_event& event, Attempt& attempt) {
  std::vector<std::string> names;
  for (const cine_value& name : values_of(player_.current_asset(), event.as.awaited.sets))
    names.emplace_back(name.text);
  const std::size_t way = attempt.decide(3);
  if (way == 0) attempt.unanswered[event.token] = names;
  if (way == 1) answer_await(event.token, names, attempt);
  if (way > 0) player_.finish(event.token);
}

void BruteForce::answer_await(cine_token token, const std::vector<std::string>& names,
                              Attempt& attempt) {
  for (const std::string& name : names) {
    const std::vector<sim::StoryValue>& domain = domains_.at(name);
    const cine_value value = sim::as_cine_value(domain[attempt.decide(domain.size())]);
    if (player_.answer(token, name.c_str(), value) != CINE_OK)
      throw std::logic_error("the runtime refuses an answer for " + name);
  }
}

}  // namespace cine::test
