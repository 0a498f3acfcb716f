#include "validate/sim/silent_laps.hpp"

#include <bit>

#include "runtime/player/story.hpp"
#include "runtime/player/variables.hpp"

namespace cine::sim {
namespace {

bool waits_for_player(const Player& player) {
  const wire::Node node = play::current(player.get()).node();
  return node.delivery || node.exit == wire::Exit::Choice;
}

std::uint64_t hash_without_chance(const Player& player) {
  return std::hash<std::string>{}(story_values(player) + story_position(player));
}

}  // namespace

void SilentLaps::note_result(const Player& player) {
  const play::Player& asking = play::current(player.get());
  if (asking.question.function)
    results_.push_back(copy_of(asking.answers[asking.question.answers - 1U].get()));
}

bool SilentLaps::closes(const Player& player) {
  if (waits_for_player(player)) {
    *this = {};
    return false;
  }
  if (!states_.insert(hash_without_chance(player)).second) return true;
  const Visit now{++nodes_, answers_.size(), results_.size(),
                  play::current(player.get()).random.state};
  std::vector<Visit>& visits = visits_[story_position(player)];
  visits.push_back(now);

  // A lap that counts leads to new values each time. It is tried out at ever longer intervals.
  constexpr std::size_t kLapsAlwaysTried = 4;
  const std::size_t laps = visits.size() - 1;
  if (laps == 0 || (laps > kLapsAlwaysTried && !std::has_single_bit(laps))) return false;
  const Visit& start = visits[laps - 1];
  const bool has_inputs =
      start.answers != now.answers || start.results != now.results || start.random != now.random;
  return has_inputs && repeats_for_ever(player, start);
}

bool SilentLaps::repeats_for_ever(const Player& from, const Visit& start) const {
  Player player(cine_player_asset(from.get()));
  player.restore(from.save());
  let_skips_go_from_cue_to_cue(player);
  player.skip();
  std::unordered_set<std::uint64_t> states;
  for (std::size_t nodes = 0; nodes < play::kMaxUnansweredVisits; nodes += nodes_ - start.nodes) {
    if (!states.insert(hash_without_chance(player)).second) return true;
    play::set_random(play::current(player.get()), {start.random});
    for (Visit at = start; at.nodes < nodes_;) {
      const std::optional<cine_event> event = player.next();
      if (!event || event->kind == CINE_EVENT_END) return false;
      if (event->kind == CINE_EVENT_NODE) {
        if (waits_for_player(player)) return false;
        ++at.nodes;
      } else if (event->kind == CINE_EVENT_FUNCTION && at.results < results_.size()) {
        player.give(as_cine_value(results_[at.results++]));
      } else if (is_decision_point(*event) && at.answers < answers_.size()) {
        decide(player, *event, {.answer = answers_[at.answers++]});
      }
    }
  }
  return true;
}

}  // namespace cine::sim
