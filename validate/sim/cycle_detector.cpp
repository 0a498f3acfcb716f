#include "validate/sim/cycle_detector.hpp"

#include "runtime/format/conditions.hpp"
#include "validate/sim/navigator.hpp"
#include "validate/sim/story_state.hpp"

namespace cine::sim {
namespace {

std::ptrdiff_t count_used_onces(const play::Player& player) {
  return std::ranges::count_if(player.onces, &play::OnceState::used);
}

}  // namespace

bool CycleDetector::repeats(const Player& player) {
  if (!depends_on_tests_alone(cine_player_asset(player.get()))) return repeats_exactly(player);
  const play::Player& state = play::unwrap(player.get());
  if (previous_) record_tests(state);
  previous_ = state.play.node.id;
  if (closes_lap(state)) return true;
  if (++length_ > most_length_) begin_lap(state);
  return false;
}

bool CycleDetector::repeats_exactly(const Player& player) {
  const wire::NodeId node = play::current(player.get()).play.node.id;
  if (node == start_ && story_state(player) == state_at_start_) return true;
  if (++length_ <= most_length_) return false;
  start_ = node;
  state_at_start_ = story_state(player);
  length_ = 0;
  most_length_ = 2 * most_length_ + 1;
  return false;
}

void CycleDetector::begin_lap(const play::Player& player) {
  start_ = player.play.node.id;
  flags_.clear();
  for (const play::FlagState& flag : player.flags) flags_.push_back({flag.value});
  used_onces_ = count_used_onces(player);
  length_ = 0;
  most_length_ = 2 * most_length_ + 1;
}

/// Goes over the tests by which the previous node was left. No flag has changed since.
void CycleDetector::record_tests(const play::Player& player) {
  const auto value_of = [&](wire::FlagId flag) { return player.flags[flag.index].value; };
  const auto test_at = [&](wire::Condition index) {
    const wire::Test test = player.asset[wire::Id<wire::Section::Tests>{index}];
    const std::int32_t value = value_of(test.flag);
    FlagHistory& flag = flags_[test.flag.index];
    flag.rise_matters |= value < test.low || (value <= test.high && test.high != INT32_MAX);
    flag.fall_matters |= value > test.high || (value >= test.low && test.low != INT32_MIN);
    return test;
  };
  for (const wire::OptionId option : player.asset[previous_].options)
    wire::holds(player.asset[option].condition, test_at, value_of);
}

bool CycleDetector::closes_lap(const play::Player& player) const {
  if (player.play.node.id != start_) return false;
  for (std::size_t index = 0; index < flags_.size(); ++index) {
    const FlagHistory& flag = flags_[index];
    const std::int32_t value = player.flags[index].value;
    if (value > flag.at_start && flag.rise_matters) return false;
    if (value < flag.at_start && flag.fall_matters) return false;
  }
  return count_used_onces(player) == used_onces_;
}

Outlook look_ahead(const Player& from, const HostHabits& habits) {
  Player player(cine_player_asset(from.get()));
  player.restore(from.save());
  let_skips_go_from_cue_to_cue(player);
  player.skip();
  CycleDetector detector;
  std::size_t visits = 0;
  FunctionAnswers functions = habits.functions != nullptr ? *habits.functions : FunctionAnswers();
  while (const std::optional<cine_event> event = player.next()) {
    if (is_decision_point(*event) && !habits.takes_first_options) return Outlook::MayEnd;
    if (event->kind == CINE_EVENT_FUNCTION) {
      if (habits.functions == nullptr) return Outlook::MayEnd;
      if (functions.answer(player)) detector = {};
    }
    if (event->token != 0 && habits.finishes_tasks_at_once) player.finish(event->token);
    if (event->kind == CINE_EVENT_LINE_COMPLETE) player.press();
    if (event->kind == CINE_EVENT_CHOICE) {
      choose_first_offered(player);
      player.skip();
    }
    if (event->kind != CINE_EVENT_NODE) continue;
    if (detector.repeats(player)) return Outlook::Endless;
    if (++visits >= kMostAimlessVisits) return Outlook::TooLong;
  }
  return Outlook::MayEnd;
}

}  // namespace cine::sim
