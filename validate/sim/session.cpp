#include "validate/sim/session.hpp"

#include <fmt/core.h>
#include <utility>

#include "compiler/base/failure.hpp"
#include "compiler/base/quoting.hpp"
#include "runtime/player/channels.hpp"
#include "runtime/player/player.hpp"
#include "validate/sim/headless_cameras.hpp"

namespace cine::sim {
namespace {

/// After this many nodes in a cycle, a play is tried out to its end before any more of it is shown.
constexpr std::size_t kVisitsBeforeLookingAhead = 200;

/// A script may know its way out of a cycle, but is trusted for only this many choices, and as many
/// results of functions.
constexpr std::size_t kMostScriptedAnswers = 10'000;

/// A play that keeps leaving its plans is given up once this many have been made at one node.
constexpr std::size_t kMostPlansAtANode = 50;

}  // namespace

Session::Session(const cine_asset* asset, WorldState& world_state)
    : world_state_(world_state),
      world_(world_state),
      functions_(world_.functions()),
      player_(asset, &functions_) {
  world_state.prepare_for(asset);
  enter(asset, 0);
  let_skips_go_from_cue_to_cue(player_);
  watch_for_absence();
  world_state.variables.attach(player_);
}

/// A member is where the caller or an earlier play has them. But one that the content places is
/// not moved to a speaker who has only ever had a default place.
void Session::enter(const cine_asset* asset, Time time) {
  world_.push_cast(asset);
  Level level{asset, describe(asset).kind, time, {}};
  auto member = sized<cine_member_info>();
  for (std::uint32_t index = 0; cine_asset_member(asset, index, &member) == CINE_OK; ++index) {
    level.members.emplace(member.id, index);
    const auto left = world_state_.places.find(member.id);
    const bool was_left = left != world_state_.places.end();
    std::optional<Transform> start;
    if (was_left || !member.placed) start = locate(member.id, time);
    if (!start && was_left) start = left->second;
    if (!start && world_state_.rig != nullptr && level.kind == CINE_ASSET_DIALOGUE)
      start = HeadlessCameras::stand_in(world_state_.rig, member.id);
    if (start) world_.place(levels_.size(), index, *start, time);
  }
  levels_.push_back(std::move(level));
}

/// The callers' members stay where the callee leaves them.
void Session::leave(Time time) {
  if (kind() != CINE_ASSET_DIALOGUE) record_places(time);
  for (const auto& [id, index] : levels_.back().members) {
    if (const std::optional<Transform> last = stance(index, time)) place(id, *last, time);
  }
  levels_.pop_back();
  world_.pop_cast();
}

void Session::record_places(Time time) {
  for (const auto& [id, index] : levels_.back().members) {
    if (const std::optional<Transform> last = stance(index, time))
      world_state_.places[std::string(id)] = *last;
  }
}

void Session::watch_for_absence() {
  for (play::Player* level = &play::unwrap_for_change(player_.get()); level != nullptr;
       level = level->callee)
    level->local.watches_walkers = !world_state_.absent.empty();
}

void Session::follow(const cine_event& event) {
  world_.follow(event, player_.get());
  switch (event.kind) {
    case CINE_EVENT_CALL: return enter(event.as.call.asset, event.time);
    case CINE_EVENT_RETURN: return leave(event.time);
    case CINE_EVENT_END: return record_places(event.time);
    case CINE_EVENT_RESET:
      for (; levels_.size() > 1; levels_.pop_back()) world_.pop_cast();
      return;
    case CINE_EVENT_FLAG:
    case CINE_EVENT_ADD:
      return world_state_.variables.set(event.as.flag.name,
                                        static_cast<double>(event.as.flag.value));
    case CINE_EVENT_FUNCTION:
      if (world_state_.functions.answer(player_)) forget_cycles();
      return;
    default: return;
  }
}

void Session::carry_out(const cine_event& event, const Decision& decision) {
  decide(player_, event, decision);
  answered_ = decision.answer;
  for (const auto& [name, value] : answered_) world_state_.variables.set(name, value);
}

bool Session::decide_as_asked(const cine_event& event) {
  Decision decision;
  if (event.kind == CINE_EVENT_CHOICE && !world_state_.choices.empty()) {
    decision.option = world_state_.choices.front();
    world_state_.choices.pop_front();
    const std::vector<cine_option> options = player_.options();
    if (decision.option >= options.size() || !options[decision.option].offered) {
      const std::string why = decision.option < options.size()
                                  ? "it is not offered there just now"
                                  : fmt::format("they are 0 to {}", options.size() - 1);
      throw Failure(Status::WrongCall, fmt::format("cannot choose option {} at node {}: {}",
                                                   decision.option, event.node, why));
    }
  } else if (event.kind == CINE_EVENT_AWAIT) {
    for (const cine_value& flag : values_of(event.asset, event.as.awaited.sets)) {
      const auto waiting =
          world_state_.answers.find(std::string_view(flag.text != nullptr ? flag.text : ""));
      if (waiting == world_state_.answers.end() || waiting->second.empty()) continue;
      decision.answer[waiting->first] = waiting->second.front();
      waiting->second.pop_front();
    }
  }
  if (decision.option == CINE_NONE && decision.answer.empty()) return false;
  carry_out(event, decision);
  if (!plan_.empty() && plan_.front().decision == decision) {
    plan_.pop_front();
  } else {
    plan_.clear();
  }
  forget_cycles();
  has_no_path_ = false;
  plans_made_.clear();
  return true;
}

Session::NodeKey Session::current_node() const {
  const play::Player& running = play::current(player_.get());
  return {play::wrap(running.asset), running.play.node.id};
}

void Session::make_plan(const cine_event& event) {
  if (!navigator_) navigator_.emplace(levels_.front().asset);
  if (++plans_made_[current_node()] > kMostPlansAtANode) return;
  plan_ = navigator_->plan(player_, event, world_state_.choices, world_state_.functions);
  forget_cycles();
}

void Session::steer_to_an_end(const cine_event& event) {
  // A script, or the time that a task took, may have led the play elsewhere.
  if (!plan_.empty() && plan_.front().state != story_state_hash(player_)) plan_.clear();
  if (plan_.empty() && !has_no_path_) make_plan(event);
  has_no_path_ = plan_.empty();
  answered_.clear();
  if (!has_no_path_) {
    carry_out(event, plan_.front().decision);
    plan_.pop_front();
    forget_cycles();
  } else if (event.kind == CINE_EVENT_CHOICE) {
    // With no end in sight, play goes on until it shows why.
    choose_first_offered(player_);
  }
}

void Session::hear_script_result() {
  if (++scripted_results_ >= kMostScriptedAnswers) return;
  if (world_state_.functions.remember_result(player_)) has_no_path_ = false;
  forget_cycles();
}

void Session::forget_cycles() {
  cycle_detector_ = {};
  aimless_visits_ = 0;
}

/// A play that throws dice or counts may never come back to the same state, so the prover is asked.
bool Session::is_doomed() {
  if (aimless_visits_ < kVisitsBeforeLookingAhead / 2 || world_state_.has_script ||
      depends_on_tests_alone(levels_.front().asset))
    return false;
  const play::Player& running = play::current(player_.get());
  return !guides_.try_emplace(asset(), running.asset).first->second.nodes_to_an_end(running);
}

Outlook Session::outlook() {
  if (cycle_detector_.repeats(player_)) return Outlook::Endless;
  if (++aimless_visits_ >= kMostAimlessVisits) return Outlook::TooLong;
  if (aimless_visits_ != kVisitsBeforeLookingAhead) return Outlook::MayEnd;
  const bool has_inputs = !world_state_.choices.empty() ||
                          std::ranges::any_of(world_state_.answers, [](const auto& flag) {
                            return !flag.second.empty();
                          });
  return look_ahead(player_,
                    {.finishes_tasks_at_once = world_state_.walks == Walks::Instant,
                     .takes_first_options = has_no_path_ && !has_inputs && scripted_choices_ == 0,
                     .functions = world_state_.has_script ? nullptr : &world_state_.functions});
}

void Session::stop_at_circle(const cine_event& event, std::string_view verdict) const {
  const std::string callee =
      levels_.size() > 1 ? fmt::format(" of {}", quoted(describe(event.asset).id)) : "";
  throw Failure(Status::FaultyContent,
                fmt::format("the play goes round in a circle through node {}{}, {}", event.node,
                            callee, verdict));
}

void Session::watch_for_cycles(const cine_event& event) {
  if (world_state_.stops_at_silent_laps && silent_laps_.closes(player_))
    stop_at_circle(event, "with no line or choice on the way");
  if (visited_.insert(current_node()).second) return forget_cycles();
  if (is_doomed()) stop_at_circle(event, "and can no longer reach an end");
  const Outlook seen = outlook();
  if (seen == Outlook::Endless) stop_at_circle(event, "and never ends");
  if (seen == Outlook::TooLong)
    stop_at_circle(event, fmt::format("and does not end within {} nodes", kMostAimlessVisits));
}

void Session::answer_unattended(const cine_event& event) {
  if (event.kind == CINE_EVENT_NODE) watch_for_cycles(event);
  if (event.kind == CINE_EVENT_LINE_COMPLETE) player_.press();
  if (event.kind == CINE_EVENT_FUNCTION && world_state_.has_script) hear_script_result();
  if (event.kind == CINE_EVENT_FUNCTION && world_state_.stops_at_silent_laps)
    silent_laps_.note_result(player_);
  // A script's handler may have chosen already.
  if (event.kind == CINE_EVENT_CHOICE && player_.state() != CINE_STATE_AWAITING_CHOICE) {
    plan_.clear();
    if (++scripted_choices_ >= kMostScriptedAnswers) return;
    plans_made_.clear();
    return forget_cycles();
  }
  if (!is_decision_point(event)) return;
  if (!decide_as_asked(event)) steer_to_an_end(event);
  if (event.kind == CINE_EVENT_AWAIT && world_state_.stops_at_silent_laps)
    silent_laps_.note_answer(answered_);
}

std::optional<Transform> Session::stance_at(std::size_t level, std::uint32_t member,
                                            Time time) const {
  const Level& playing = levels_[level];
  if (playing.kind != CINE_ASSET_SCENE) return world_.stance(level, member, time);
  return play::sample_actor(play::unwrap(playing.asset), {member}, time - playing.began);
}

std::optional<Transform> Session::stance(std::uint32_t member, Time time) const {
  return stance_at(levels_.size() - 1, member, time);
}

std::optional<Transform> Session::locate(std::string_view id, Time time) const {
  for (std::size_t level = levels_.size(); level-- > 0;) {
    const auto found = levels_[level].members.find(id);
    if (found == levels_[level].members.end()) continue;
    if (const std::optional<Transform> where = stance_at(level, found->second, time)) return where;
  }
  return {};
}

void Session::place(std::string_view id, const Transform& stance, Time time) {
  for (std::size_t level = 0; level < levels_.size(); ++level) {
    const auto found = levels_[level].members.find(id);
    if (found != levels_[level].members.end()) world_.place(level, found->second, stance, time);
  }
}

const char* Session::speaker_label(const cine_line& line) const {
  return kind() == CINE_ASSET_CUES ? line.speaker.id : line.name;
}

}  // namespace cine::sim
