#include "runtime/player/tasks.hpp"

#include <algorithm>

#include "runtime/player/events.hpp"
#include "runtime/player/places.hpp"

namespace cine::play {
namespace {

void release(Player& player, CueClock& clock, std::size_t slot) {
  if (clock.waits_on != slot) return;
  clock.origin = later(clock.origin, player.play.now - clock.held_since);
  clock.waits_on = kNone;
  player.play.quiet_since = player.play.now;
}

bool lost_a_member(const Player& player, const Task& walk) {
  if (player.world.locate == nullptr) return false;
  const auto action = player.asset.action<wire::Walk>(walk.cue);
  return is_gone(player, action.who) || is_gone(player, action.to.member());
}

}  // namespace

void begin_task(Player& player, std::uint32_t slot, wire::CueId cue, Time limit) {
  std::uint32_t& last_token = player.settings.last_token;
  if (slot != kLineSlot) last_token = last_token == UINT32_MAX ? 1 : last_token + 1;
  player.tasks[slot] = {cue, slot == kLineSlot ? 0 : last_token, later(player.play.now, limit)};
}

void hold(Player& player, CueClock& clock, std::uint32_t slot) {
  if (!player.tasks[slot].cue) return;
  clock.waits_on = slot;
  clock.held_since = player.play.now;
}

void end_early(Player& player, Task& task, Time time, TaskOutcome outcome) {
  const Time until = std::max(time, player.play.now);
  if (until > task.until) return;
  task.until = until;
  task.outcome = outcome;
}

Task* find_task(Player& player, cine_token token) {
  const auto found = std::ranges::find(player.tasks, token, &Task::token);
  return token == 0 || found == player.tasks.end() ? nullptr : &*found;
}

bool end_due_tasks(Player& player, cine_event& event) {
  for (std::size_t slot = 0; slot < player.tasks.size(); ++slot) {
    Task& task = player.tasks[slot];
    if (!task.cue) continue;
    if (task.until > player.play.now) {
      if (!is_walk_slot(player, slot) || !lost_a_member(player, task)) continue;
      task.outcome = TaskOutcome::Cancelled;
    }
    const Task ended = task;
    task = {};
    release(player, player.play.node.timeline, slot);
    release(player, player.play.node.typing, slot);
    if (ended.token == 0) continue;
    player.play.quiet_since = player.play.now;
    describe_task_end(player, ended, event);
    return true;
  }
  return false;
}

Time next_deadline(const Player& player) {
  Time earliest = kNever;
  for (const Task& task : player.tasks) {
    if (task.cue) earliest = std::min(earliest, task.until);
  }
  return earliest;
}

bool has_host_task(const Player& player) {
  return std::ranges::any_of(player.tasks, [](const Task& task) { return task.token != 0; });
}

bool is_walking(const Player& player) {
  const auto walks = player.tasks.subspan(kFirstWalkSlot, player.members.size());
  return std::ranges::any_of(walks, [](const Task& task) { return task.token != 0; });
}

}  // namespace cine::play
