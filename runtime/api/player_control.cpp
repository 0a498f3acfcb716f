#include <utility>

#include "cine/cine.h"
#include "runtime/api/sized.hpp"
#include "runtime/player/options.hpp"
#include "runtime/player/shown_text.hpp"
#include "runtime/player/stepper.hpp"
#include "runtime/player/story.hpp"
#include "runtime/player/tasks.hpp"

// Driving a player: time, events, and the host's answers.

using namespace cine;
using play::Player;
using play::PlayPhase;
using play::unwrap;
using play::unwrap_for_change;

namespace {

/// The running player, for a call that may make an event due.
Player& current_for_change(cine_player* player) {
  play::unwrap_for_change(player);
  return play::current(player);
}

bool is_under_way(const Player& player) {
  return player.caller != nullptr || (player.showing() && player.play.phase != PlayPhase::Ended);
}

cine_status arm(Player& player, const char* entry, bool needs_cast_now) {
  if (player.play.phase > PlayPhase::Armed) return CINE_ERROR_STATE;
  wire::Id<wire::Section::Entries> found{0};
  if (entry != nullptr) found = player.asset.find<wire::Section::Entries>(entry);
  if (!found) return CINE_ERROR_NOT_FOUND;
  if (needs_cast_now && !play::cast_is_there(player)) return CINE_ERROR_CAST_MISSING;
  player.play.phase = PlayPhase::Armed;
  player.play.advanced_to = player.play.now;
  player.play.node.id = player.asset[found].node;
  if (needs_cast_now) play::begin(player, player.play.node.id);
  return CINE_OK;
}

void begin_skip(Player& player, Time until) {
  if (!player.play.skipping) player.play.quiet_since = player.play.now;
  player.play.skipping = true;
  player.play.skip_until = until;
}

}  // namespace

cine_state cine_player_state(const cine_player* player) {
  if (player == nullptr) return CINE_STATE_IDLE;
  const Player& self = play::current(player);
  switch (self.play.phase) {
    case PlayPhase::Idle: return CINE_STATE_IDLE;
    case PlayPhase::Armed: return CINE_STATE_AWAITING_CAST;
    case PlayPhase::Complete: return CINE_STATE_AWAITING_PRESS;
    case PlayPhase::Choosing:
      return play::falls_through(self) ? CINE_STATE_PLAYING : CINE_STATE_AWAITING_CHOICE;
    case PlayPhase::Ended:
    case PlayPhase::Done: return self.caller != nullptr ? CINE_STATE_PLAYING : CINE_STATE_DONE;
    default: return CINE_STATE_PLAYING;
  }
}

cine_status cine_player_start(cine_player* player, const char* entry) {
  return player != nullptr ? arm(unwrap_for_change(player), entry, true) : CINE_ERROR_ARGUMENT;
}

cine_status cine_player_start_when_ready(cine_player* player, const char* entry) {
  return player != nullptr ? arm(unwrap_for_change(player), entry, false) : CINE_ERROR_ARGUMENT;
}

cine_status cine_player_reset(cine_player* player) {
  if (player == nullptr) return CINE_ERROR_ARGUMENT;
  Player& self = unwrap_for_change(player);
  if (self.play.phase > PlayPhase::Starting) self.settings.reset_event_pending = true;
  play::clear(self);
  return CINE_OK;
}

cine_status cine_player_advance(cine_player* player, cine_time elapsed) {
  if (player == nullptr || elapsed < 0) return CINE_ERROR_ARGUMENT;
  Player& self = unwrap(player);
  const Player& running = play::current(player);
  // The host has drawn nothing of a play that has just been started or restored.
  self.last_frame = std::exchange(self.has_advanced, true) ? running.elapsed() : -1;
  if (self.new_cut == Player::NewCut::Seen) self.new_cut = Player::NewCut::None;
  if (self.settings.paused) return CINE_OK;
  if (self.settings.speed != 1) {
    const double scaled = static_cast<double>(elapsed) * self.settings.speed + self.play.carry;
    const double whole = std::floor(scaled);
    self.play.carry = scaled - whole;
    elapsed = static_cast<Time>(std::min(whole, static_cast<double>(kEndOfTime)));
  }
  Time& advanced_to = play::current(player).play.advanced_to;
  advanced_to = later(advanced_to, std::min(elapsed, kEndOfTime));
  return CINE_OK;
}

bool cine_player_next(cine_player* player, cine_event* event) {
  if (player == nullptr || !api::is_sized(event)) return false;
  cine_event filled;
  return play::next_event(play::current(player), filled) && api::copy_out(filled, event) == CINE_OK;
}

cine_time cine_player_time(const cine_player* player) {
  return player != nullptr ? play::current(player).elapsed() : 0;
}

cine_time cine_player_due(const cine_player* player) {
  if (player == nullptr) return 0;
  const Time due = play::next_due(play::current(player));
  return due == kNever ? kNever : later(play::current(player).began_at, due);
}

cine_status cine_player_finish(cine_player* player, cine_token token) {
  return cine_player_finish_at(player, token, 0);
}

cine_status cine_player_finish_at(cine_player* player, cine_token token, cine_time time) {
  if (player == nullptr) return CINE_ERROR_ARGUMENT;
  const auto [owner, task] = play::find_task(unwrap_for_change(player), token);
  if (task == nullptr) return CINE_ERROR_NOT_FOUND;
  // A caller's clock stands still during a call, so it cannot tell which times have passed.
  const bool has_passed = time <= play::current(player).elapsed();
  play::end_early(*owner, *task, has_passed ? 0 : time - owner->began_at, play::TaskOutcome::Done);
  return CINE_OK;
}

cine_status cine_player_press(cine_player* player) {
  if (player == nullptr) return CINE_ERROR_ARGUMENT;
  Player& self = current_for_change(player);
  play::PlayState& play = self.play;
  const bool typing = play.phase == PlayPhase::Running && self.node().delivery;
  if (!typing && play.phase != PlayPhase::Complete) return CINE_ERROR_STATE;
  play.node.press_queued = !typing || play.node.fast_forwarded;
  play.node.fast_forwarded = true;
  play.visits_at_answer = play.visits;
  return CINE_OK;
}

cine_status cine_player_option(const cine_player* player, uint32_t index, cine_option* option) {
  if (player == nullptr) return CINE_ERROR_ARGUMENT;
  const Player& self = play::current(player);
  if (self.play.phase != PlayPhase::Choosing) return CINE_ERROR_STATE;
  const wire::Node node = self.node();
  if (index >= node.options.count) return CINE_ERROR_NOT_FOUND;
  const char* text = play::ShownText(self, play::kFirstOptionText + index).text();
  const char* key = self.asset.name_of(self.asset[node.options[index]].text);
  return api::copy_out({0, text, key, play::is_offered(self, index)}, option);
}

cine_status cine_player_choose(cine_player* player, uint32_t index) {
  cine_option option{sizeof option, nullptr, nullptr, false};
  const cine_status status = cine_player_option(player, index, &option);
  if (status != CINE_OK) return status;
  if (!option.offered) return CINE_ERROR_NOT_FOUND;
  play::PlayState& play = current_for_change(player).play;
  play.phase = PlayPhase::Chosen;
  play.node.chosen = index;
  play.visits_at_answer = play.visits;
  return CINE_OK;
}

cine_status cine_player_skip(cine_player* player) {
  if (player == nullptr) return CINE_ERROR_ARGUMENT;
  Player& self = current_for_change(player);
  if (!is_under_way(self) || cine_player_state(player) == CINE_STATE_AWAITING_CHOICE)
    return CINE_ERROR_STATE;
  begin_skip(self, kEndOfTime);
  return CINE_OK;
}

cine_status cine_player_stop_skipping(cine_player* player) {
  if (player == nullptr) return CINE_ERROR_ARGUMENT;
  play::PlayState& play = current_for_change(player).play;
  if (!play.skipping) return CINE_ERROR_STATE;
  play.skipping = false;
  play.advanced_to = play.now;
  return CINE_OK;
}

cine_status cine_player_seek(cine_player* player, cine_time time) {
  if (player == nullptr || time < 0) return CINE_ERROR_ARGUMENT;
  Player& self = unwrap_for_change(player);
  const wire::Range<wire::Section::Nodes> nodes = self.asset.all<wire::Section::Nodes>();
  if (nodes.count != 1 || self.asset[nodes[0]].text) return CINE_ERROR_STATE;
  if (!play::cast_is_there(self)) return CINE_ERROR_CAST_MISSING;
  cine_player_reset(player);
  play::begin(self, nodes[0]);
  begin_skip(self, std::min(time, kEndOfTime));
  return CINE_OK;
}

cine_status cine_player_release_camera(cine_player* player) {
  if (player == nullptr) return CINE_ERROR_ARGUMENT;
  if (!is_under_way(unwrap(player))) return CINE_ERROR_STATE;
  for (Player* level = &unwrap(player); level != nullptr; level = level->callee)
    level->play.presentation.camera_released = true;
  return CINE_OK;
}
