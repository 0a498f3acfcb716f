#include "tests/validate/brute_force.hpp"

#include <algorithm>

#include "runtime/player/player.hpp"

namespace cine::test {

void BruteForce::explore(const std::vector<std::string>& flags) {
  sim::WorldState world_state({.flags = flags});
  sim::Session session(asset_, world_state);
  Player& player = session.player();
  player.start();
  std::size_t next = states_.size();
  play_on(player, kBeginning);
  for (; next < states_.size(); ++next) {
    player.restore(states_[next].snapshot);
    play_on(player, next);
  }
}

std::size_t BruteForce::state_at(const Player& player, const cine_event& event) {
  const play::Player& state = play::unwrap(player.get());
  std::vector<std::int32_t> values;
  for (const play::FlagState& flag : state.flags) values.push_back(std::min(flag.value, ceiling_));
  for (const play::OnceState& once : state.onces) values.push_back(once.used ? 1 : 0);
  const auto [entry, is_new] = state_ids_.try_emplace({event.node, values}, states_.size());
  if (is_new) states_.push_back({event.node, player.save(), event.time, {}});
  return entry->second;
}

void BruteForce::play_on(Player& player, std::size_t from) {
  for (;;) {
    const std::optional<cine_event> event = player.next();
    if (!event) {
      player.advance(cine_player_due(player.get()) - player.time());
      continue;
    }
    if (event->kind == CINE_EVENT_CHOICE) return try_options(player, from);
    if (event->kind == CINE_EVENT_AWAIT) return try_answers(player, from, *event);
    if (event->kind == CINE_EVENT_LINE_COMPLETE) player.press();
    if (event->kind != CINE_EVENT_NODE && event->kind != CINE_EVENT_END) continue;
    std::size_t to = kFinished;
    if (event->kind == CINE_EVENT_NODE) {
      to = state_at(player, *event);
    } else if (event->as.end.reason != CINE_END_FINISHED) {
      to = kStuck;
      stuck_nodes_.insert(states_[from].node);
    }
    states_[from].steps.push_back({to, event->time - states_[from].entered});
    return;
  }
}

void BruteForce::try_options(Player& player, std::size_t from) {
  const std::vector<unsigned char> snapshot = player.save();
  const std::vector<cine_option> options = player.options();
  for (std::uint32_t index = 0; index < options.size(); ++index) {
    if (!options[index].offered) continue;
    player.restore(snapshot);
    player.choose(index);
    play_on(player, from);
  }
}

void BruteForce::try_answers(Player& player, std::size_t from, const cine_event& event) {
  const std::vector<unsigned char> snapshot = player.save();
  for (const std::int32_t value : {0, 1}) {
    for (const bool is_quick : {false, true}) {
      player.restore(snapshot);
      for (const cine_value& flag : values_of(asset_, event.as.awaited.sets))
        player.answer(event.token, flag.text, value);
      if (is_quick) player.finish(event.token);
      play_on(player, from);
    }
  }
}

std::set<std::string> BruteForce::reached_nodes() const {
  std::set<std::string> nodes;
  for (const auto& [key, index] : state_ids_) nodes.insert(key.first);
  return nodes;
}

bool BruteForce::has_trap() const {
  std::vector<bool> gets_out(states_.size());
  gets_out[kFinished] = true;
  gets_out[kStuck] = true;
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (std::size_t at = kBeginning; at < states_.size(); ++at) {
      for (const Step& step : states_[at].steps) {
        if (!gets_out[at] && gets_out[step.to]) gets_out[at] = has_changed = true;
      }
    }
  }
  return std::find(gets_out.begin() + kBeginning, gets_out.end(), false) != gets_out.end();
}

bool BruteForce::has_cycle_among(const std::set<std::string>& nodes) const {
  // What is left when dead ends have been peeled away again and again holds a cycle.
  std::set<std::size_t> left;
  for (const auto& [key, index] : state_ids_) {
    if (nodes.contains(key.first)) left.insert(index);
  }
  const auto is_left = [&](const Step& step) { return left.contains(step.to); };
  const auto is_dead_end = [&](std::size_t at) {
    return std::ranges::none_of(states_[at].steps, is_left);
  };
  while (std::erase_if(left, is_dead_end) > 0) continue;
  return !left.empty();
}

std::vector<std::optional<Time>> BruteForce::times_to_finish(bool greatest) const {
  std::vector<std::optional<Time>> times(states_.size());
  times[kFinished] = 0;
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (std::size_t at = states_.size(); at-- > kBeginning;) {
      for (const Step& step : states_[at].steps) {
        const std::optional<Time> rest = times[step.to];
        if (!rest) continue;
        const Time time = step.takes + *rest;
        const std::optional<Time> best = times[at];
        if (best && (greatest ? time <= *best : time >= *best)) continue;
        times[at] = time;
        has_changed = true;
      }
    }
  }
  return times;
}

Time BruteForce::shortest() const {
  return times_to_finish(false)[kBeginning].value_or(kNoTime);
}

Time BruteForce::longest() const {
  return times_to_finish(true)[kBeginning].value_or(kNoTime);
}

}  // namespace cine::test
