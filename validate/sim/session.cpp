#include "validate/sim/session.hpp"

#include <fmt/core.h>
#include <utility>

#include "compiler/base/failure.hpp"
#include "runtime/player/channels.hpp"
#include "runtime/player/player.hpp"

namespace cine::sim {
namespace {

/// After this many nodes in a cycle, a play is tried out to its end before any more of it is shown.
constexpr std::size_t kVisitsBeforeLookingAhead = 200;

/// A script may know its way out of a cycle, but is trusted for only this many choices.
constexpr std::size_t kMostScriptedChoices = 10'000;

}  // namespace

Session::Session(const cine_asset* asset, WorldState& world_state)
    : asset_(asset),
      kind_(describe(asset).kind),
      world_state_(world_state),
      world_(asset, world_state),
      functions_(world_.functions()),
      player_(asset, &functions_) {
  auto member = sized<cine_member_info>();
  for (std::uint32_t index = 0; cine_asset_member(asset, index, &member) == CINE_OK; ++index)
    members_.emplace(member.id, index);
  // This world needs no stepping, so a skip may go from cue to cue.
  player_.configure([](cine_settings& settings) { settings.skip_step = CINE_NEVER; });
  watch_for_absence();
}

void Session::watch_for_absence() {
  play::Player& state = play::unwrap(player_.get());
  state.local.watches_walkers = !world_state_.absent.empty();
  state.idle_until = 0;
}

void Session::follow(const cine_event& event) {
  world_.follow(event, player_.get());
  if (event.kind != CINE_EVENT_END) return;
  for (const auto& [id, index] : members_) {
    if (const std::optional<Transform> last = stance(index, event.time))
      world_state_.places[std::string(id)] = *last;
  }
}

void Session::carry_out(const cine_event& event, const Decision& decision) {
  decide(player_, event, decision);
  answered_ = decision.answer;
  for (const auto& [flag, value] : answered_) world_state_.flags[flag] = value;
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
    for (const cine_value& flag : values_of(asset_, event.as.awaited.sets)) {
      const auto waiting =
          world_state_.answers.find(std::string_view(flag.text != nullptr ? flag.text : ""));
      if (waiting == world_state_.answers.end() || waiting->second.empty()) continue;
      decision.answer[waiting->first] = waiting->second.front();
      waiting->second.pop_front();
    }
  }
  if (decision.option == CINE_NONE && decision.answer.empty()) return false;
  carry_out(event, decision);
  if (!plan_.empty() && plan_.front() == decision) {
    plan_.pop_front();
  } else {
    plan_.clear();
  }
  forget_cycles();
  has_no_path_ = false;
  return true;
}

void Session::steer_to_an_end(const cine_event& event) {
  if (!navigator_) navigator_.emplace(asset_);
  if (plan_.empty() && !has_no_path_) {
    plan_ = navigator_->plan(player_, event, world_state_.choices);
    forget_cycles();
  }
  has_no_path_ = plan_.empty();
  if (!has_no_path_) {
    carry_out(event, plan_.front());
    plan_.pop_front();
  } else if (event.kind == CINE_EVENT_CHOICE) {
    // With no end in sight, play goes on until it shows why.
    choose_first_offered(player_);
  }
}

void Session::forget_cycles() {
  cycle_detector_ = {};
  aimless_visits_ = 0;
}

bool Session::never_ends() {
  if (cycle_detector_.repeats(player_) || ++aimless_visits_ >= kMostAimlessVisits) return true;
  if (aimless_visits_ != kVisitsBeforeLookingAhead) return false;
  const bool has_inputs = !world_state_.choices.empty() ||
                          std::ranges::any_of(world_state_.answers, [](const auto& flag) {
                            return !flag.second.empty();
                          });
  return is_endless(player_,
                    {.finishes_tasks_at_once = world_state_.walks == Walks::Instant,
                     .takes_first_options = has_no_path_ && !has_inputs && scripted_choices_ == 0});
}

void Session::watch_for_cycles(const cine_event& event) {
  if (visited_.insert(event.node).second || !plan_.empty()) return forget_cycles();
  if (!never_ends()) return;
  throw Failure(
      Status::FaultyContent,
      fmt::format("the play goes round in a circle through node {}, and never ends", event.node));
}

void Session::answer_unattended(const cine_event& event) {
  if (event.kind == CINE_EVENT_NODE) watch_for_cycles(event);
  if (event.kind == CINE_EVENT_LINE_COMPLETE) player_.press();
  // A script's handler may have chosen already.
  if (event.kind == CINE_EVENT_CHOICE && player_.state() != CINE_STATE_AWAITING_CHOICE) {
    plan_.clear();
    if (++scripted_choices_ < kMostScriptedChoices) forget_cycles();
    return;
  }
  if (is_decision_point(event) && !decide_as_asked(event)) steer_to_an_end(event);
}

std::optional<Transform> Session::stance(std::uint32_t member, Time time) const {
  if (kind_ != CINE_ASSET_SCENE) return world_.stance(member, time);
  return play::sample_actor(play::unwrap(asset_), {member}, time);
}

const char* Session::speaker_label(const cine_line& line) const {
  return kind_ == CINE_ASSET_CUES ? line.speaker.id : line.name;
}

}  // namespace cine::sim
