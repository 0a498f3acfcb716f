#include "tests/validate/oracle/played_game.hpp"

#include <random>

#include "tests/support/sandbox.hpp"

namespace cine::test {
namespace {

BakedPack bake_files(const RandomStory::Texts& texts) {
  const Sandbox box;
  for (const auto& [name, text] : texts) box.write(name, text);
  Files files;
  const driver::Request request{
      .scripts = cli::lua_engine(), .paths = {"."}, .workers = {.jobs = 1}, .proves_game = false};
  const driver::Compilation compilation(files, request);
  std::vector<const ir::Asset*> assets;
  for (const driver::Unit& unit : compilation.units()) {
    if (!unit.asset || !unit.can_play) throw std::logic_error(unit.input.path + " cannot play");
    assets.push_back(&*unit.asset);
  }
  return BakedPack::bake(assets);
}

/// The name under which the game remembers that it has used a start.
std::string mark_of_start(std::size_t index) {
  return "start " + std::to_string(index);
}

std::vector<sim::StoryValues> with_each_value(const std::vector<sim::StoryValues>& so_far,
                                              const std::string& name,
                                              const std::vector<sim::StoryValue>& domain) {
  std::vector<sim::StoryValues> all;
  for (const sim::StoryValues& values : so_far) {
    for (const sim::StoryValue& value : domain) all.emplace_back(values)[name] = value;
  }
  return all;
}

}  // namespace

PlayedGame::PlayedGame(const RandomStory& story, std::size_t most_states)
    : story_(story), most_states_(most_states), pack_(bake_files(story.files_to_play)) {
  sim::StoryValues new_game;
  for (const cine_asset* asset : pack_.assets()) {
    const sim::StoryValues& own = plays_of(describe(asset).id).start_values();
    new_game.insert(own.begin(), own.end());
  }
  state_between(new_game);
  for (std::size_t at = 0; at < graph_.size(); ++at) {
    const Origin origin = origins_[at];
    std::vector<Transition> transitions;
    if (origin.plays == nullptr) {
      transitions = ways_to_start(sim::StoryValues(graph_[at].values));
    } else {
      transitions = origin.plays->graph()[origin.state].transitions;
      for (Transition& each : transitions) each.to = state_of({origin.plays, each.to, origin.rest});
    }
    graph_[at].transitions = std::move(transitions);
  }
}

const cine_asset* PlayedGame::asset_named(const std::string& id) const {
  return cine_pack_find(pack_.handle(), id.c_str());
}

BruteForce& PlayedGame::plays_of(const std::string& asset) {
  return plays_.try_emplace(asset, asset_named(asset), story_.domains, most_states_).first->second;
}

/// Every way to fill in those of the game's own variables that a dialogue uses.
std::vector<sim::StoryValues> PlayedGame::with_game_values(const sim::StoryValues& values,
                                                           const BruteForce& user) const {
  std::vector<sim::StoryValues> all{values};
  for (const std::string& name : story_.owned_by_game) {
    if (user.start_values().contains(name) && !values.contains(name))
      all = with_each_value(all, name, story_.domains.at(name));
  }
  return all;
}

bool PlayedGame::holds(const std::string& condition, const sim::StoryValues& values) {
  if (condition.empty()) return true;
  BruteForce& plays = plays_of("conditions");
  return std::ranges::any_of(with_game_values(values, plays), [&](const sim::StoryValues& each) {
    std::size_t at = plays.explore(condition, each);
    while (!plays.graph()[at].transitions.empty()) at = plays.graph()[at].transitions.front().to;
    return std::get<bool>(plays.graph()[at].values.at("holds"));
  });
}

std::size_t PlayedGame::add_state(PlayedState state, const Origin& origin) {
  if (graph_.size() == 4 * most_states_) throw TooManyStates();
  graph_.push_back(std::move(state));
  origins_.push_back(origin);
  return graph_.size() - 1;
}

std::size_t PlayedGame::state_between(sim::StoryValues values) {
  for (const std::string& name : story_.owned_by_game) values.erase(name);
  const auto [known, is_new] = states_between_.try_emplace(values);
  if (is_new) known->second = add_state({.values = std::move(values)}, {});
  return known->second;
}

std::size_t PlayedGame::state_of(const Origin& origin) {
  const auto [known, is_new] = states_within_.try_emplace(origin);
  if (!is_new) return known->second;
  const PlayedState& state = origin.plays->graph()[origin.state];
  if (state.kind != PlayedState::Kind::Finished)
    return known->second = add_state({state.kind, state.node, state.conversation}, origin);
  sim::StoryValues values = state.values;
  values.insert(origin.rest->begin(), origin.rest->end());
  return known->second = state_between(std::move(values));
}

std::vector<Transition> PlayedGame::ways_to_start(const sim::StoryValues& values) {
  std::vector<Transition> ways;
  for (std::size_t index = 0; index < story_.starts.size(); ++index) {
    const RandomStory::Start& start = story_.starts[index];
    if (values.contains(mark_of_start(index))) continue;
    BruteForce& plays = plays_of(start.asset);
    sim::StoryValues rest = values;
    std::erase_if(rest,
                  [&](const auto& each) { return plays.start_values().contains(each.first); });
    if (start.is_once) rest[mark_of_start(index)] = true;
    const sim::StoryValues* kept = &*rests_.insert(std::move(rest)).first;
    for (const sim::StoryValues& each : with_game_values(values, plays)) {
      if (holds(start.condition, each))
        ways.push_back({state_of({&plays, plays.explore(start.entry, each), kept})});
    }
  }
  return ways;
}

StateSet PlayedGame::states_meeting(const std::string& condition) {
  return states_where(graph_, [&](std::size_t at) {
    return graph_[at].kind == PlayedState::Kind::Finished && holds(condition, graph_[at].values);
  });
}

std::optional<std::size_t> PlayedGame::find(const sim::StoryValues& saved,
                                            const std::set<std::size_t>& used_starts) const {
  sim::StoryValues values = graph_[kNewGame].values;
  for (auto& [name, value] : values) {
    if (const auto found = saved.find(name); found != saved.end()) value = found->second;
  }
  for (const std::size_t index : used_starts) {
    if (story_.starts[index].is_once) values[mark_of_start(index)] = true;
  }
  const auto found = states_between_.find(values);
  return found != states_between_.end() ? std::optional(found->second) : std::nullopt;
}

PlayedGame::Times PlayedGame::times(const std::string& asset, const std::string& entry) {
  constexpr std::size_t kMostStarts = 128;
  constexpr std::size_t kSampledStarts = 16;
  const std::vector<sim::StoryValue> marks{false, true};
  const std::vector<sim::StoryValue> places{0.0, 1.0, 2.0, 3.0};
  BruteForce& plays = plays_of(asset);
  Times times;
  std::vector<sim::StoryValues> beginnings{{}};
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): a test must be repeatable.
  for (const auto& [name, start] : plays.start_values()) {
    const bool is_hidden = !story_.domains.contains(name);
    const auto& hidden = std::holds_alternative<bool>(start) ? marks : places;
    beginnings = with_each_value(beginnings, name, is_hidden ? hidden : story_.domains.at(name));
    if (story_.sampled.contains(name)) times.has_every_start = false;
    if (beginnings.size() <= kMostStarts) continue;
    times.has_every_start = false;
    for (std::size_t index = 0; index < kSampledStarts; ++index)
      beginnings[index].swap(beginnings[index + random() % (beginnings.size() - index)]);
    beginnings.resize(kSampledStarts);
  }
  std::vector<std::size_t> starts;
  starts.reserve(beginnings.size());
  for (const sim::StoryValues& values : beginnings) starts.push_back(plays.explore(entry, values));
  times.shortest = least_time(plays.graph(), starts);
  times.longest = greatest_time(plays.graph(), starts);
  return times;
}

bool PlayedGame::can_finish_with_seed_zero(const std::string& asset) const {
  BruteForce plays(asset_named(asset), story_.domains, most_states_, BruteForce::Chance::SeedZero);
  try {
    plays.explore("", {});
  } catch (const TooManyStates&) {
    // Dice in a loop make the states endless, but all those that were found can be reached.
  }
  return std::ranges::count(plays.graph(), PlayedState::Kind::Finished, &PlayedState::kind) > 0;
}

}  // namespace cine::test
