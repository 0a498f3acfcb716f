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
  const auto action = player.asset.action<wire::Walk>(walk.cue);
  return is_gone(player, action.who) || is_gone(player, action.to.member());
}

bool watches_walkers(const Player& player) {
  return tells_places(player.world) && player.local.watches_walkers;
}

std::uint32_t soonest_under(const Player& player, std::size_t slot) {
  return slot < player.tasks.size() ? player.tasks[slot].soonest : kNone;
}

/// Of two tasks with one deadline, the one in the lower slot ends first.
void update_soonest(Player& player, std::uint32_t slot) {
  const auto order = [&](std::uint32_t index) {
    return std::pair(player.tasks[index].until, index);
  };
  std::uint32_t soonest = player.tasks[slot].cue ? slot : kNone;
  for (const std::size_t child : {2 * std::size_t{slot} + 1, 2 * std::size_t{slot} + 2}) {
    const std::uint32_t other = soonest_under(player, child);
    if (other != kNone && (soonest == kNone || order(other) < order(soonest))) soonest = other;
  }
  player.tasks[slot].soonest = soonest;
}

void set_task(Player& player, std::uint32_t slot, const Task& task) {
  player.tasks[slot] = task;
  for (; slot > 0; slot = (slot - 1) / 2) update_soonest(player, slot);
  update_soonest(player, 0);
}

/// The lowest occupied slot that `accepts`, or none. Subtrees with no task are not entered.
template <class Accepts>
std::uint32_t find_slot(const Player& player, const Accepts& accepts, std::size_t root = 0) {
  if (soonest_under(player, root) == kNone) return kNone;
  const auto slot = static_cast<std::uint32_t>(root);
  if (player.tasks[slot].cue && accepts(slot)) return slot;
  const std::uint32_t left = find_slot(player, accepts, 2 * root + 1);
  return std::min(left, find_slot(player, accepts, 2 * root + 2));
}

/// The lowest slot whose task is due, or is a walk that has lost a member; or else none.
std::uint32_t next_to_end(const Player& player) {
  const std::uint32_t due =
      next_deadline(player) <= player.play.now ? soonest_under(player, 0) : kNone;
  if (!watches_walkers(player)) return due;
  return std::min(due, find_slot(player, [&](std::uint32_t slot) {
                    return slot < due && is_walk_slot(player, slot) &&
                           lost_a_member(player, player.tasks[slot]);
                  }));
}

}  // namespace

void begin_task(Player& player, std::uint32_t slot, wire::CueId cue, Time limit) {
  std::uint32_t& last_token = player.settings.last_token;
  if (slot != kLineSlot) last_token = last_token == UINT32_MAX ? 1 : last_token + 1;
  set_task(player, slot, {cue, slot == kLineSlot ? 0 : last_token, later(player.play.now, limit)});
  player.newest_slot = slot;
}

void free_slot(Player& player, std::uint32_t slot) {
  set_task(player, slot, {});
}

void index_tasks(Player& player) {
  for (auto slot = static_cast<std::uint32_t>(player.tasks.size()); slot-- > 0;)
    update_soonest(player, slot);
}

void hold(Player& player, CueClock& clock, std::uint32_t slot) {
  if (!player.tasks[slot].cue) return;
  clock.waits_on = slot;
  clock.held_since = player.play.now;
}

void end_early(Player& player, Task& task, Time time, TaskOutcome outcome) {
  const Time until = std::max(time, player.play.now);
  if (until > task.until) return;
  const auto slot = static_cast<std::uint32_t>(&task - player.tasks.data());
  set_task(player, slot, {task.cue, task.token, until, outcome});
}

FoundTask find_task(Player& player, cine_token token) {
  for (Player* level = &player; level != nullptr && token != 0; level = level->callee) {
    const auto has_token = [&](std::uint32_t slot) { return level->tasks[slot].token == token; };
    const std::uint32_t slot =
        has_token(level->newest_slot) ? level->newest_slot : find_slot(*level, has_token);
    if (slot != kNone) return {level, &level->tasks[slot]};
  }
  return {};
}

bool end_due_tasks(Player& player, cine_event& event) {
  for (std::uint32_t slot = next_to_end(player); slot != kNone; slot = next_to_end(player)) {
    Task ended = player.tasks[slot];
    if (ended.until > player.play.now) ended.outcome = TaskOutcome::Cancelled;
    free_slot(player, slot);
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
  const std::uint32_t slot = soonest_under(player, 0);
  return slot != kNone ? player.tasks[slot].until : kNever;
}

bool has_host_task(const Player& player) {
  static_assert(kLineSlot == 0, "The one task that is not the host's is the root of the tree.");
  return soonest_under(player, 1) != kNone || soonest_under(player, 2) != kNone;
}

bool must_watch_walks(const Player& player) {
  const auto is_walk = [&](std::uint32_t slot) { return is_walk_slot(player, slot); };
  return watches_walkers(player) && find_slot(player, is_walk) != kNone;
}

}  // namespace cine::play
