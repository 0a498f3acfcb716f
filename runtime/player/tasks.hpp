#pragma once

#include "runtime/player/player.hpp"

namespace cine::play {

inline std::uint32_t walk_slot(wire::MemberId member) {
  return kFirstWalkSlot + member.index;
}

inline std::uint32_t custom_slot(const Player& player, wire::CustomKindId kind) {
  return kFirstWalkSlot + static_cast<std::uint32_t>(player.members.size()) + kind.index;
}

/// The slot that the awaits fired by this clock use.
inline std::uint32_t await_slot(const Player& player, const CueClock& clock) {
  return &clock == &player.play.node.typing ? kTypingSlot : kTimelineSlot;
}

inline bool is_walk_slot(const Player& player, std::size_t slot) {
  return slot >= kFirstWalkSlot && slot - kFirstWalkSlot < player.members.size();
}

/// Occupies a slot for at most `limit`. Every task but the timed line gets a token.
void begin_task(Player& player, std::uint32_t slot, wire::CueId cue, Time limit);

/// Drops a slot's task, with no event.
void free_slot(Player& player, std::uint32_t slot);

/// Rebuilds the tree of deadlines, after the slots have been written directly.
void index_tasks(Player& player);

/// Stops a clock until the slot is free. It does nothing if the slot is free already.
void hold(Player& player, CueClock& clock, std::uint32_t slot);

/// Brings a task's end forward to `time`, or to now if that is past.
void end_early(Player& player, Task& task, Time time, TaskOutcome outcome);

struct FoundTask {
  Player* player = nullptr;
  Task* task = nullptr;  ///< Null if there is none.
};

/// The running task with this token, in this player or in those that it calls.
FoundTask find_task(Player& player, cine_token token);

/// Frees each slot whose deadline has come, and releases the clocks that it held. Returns true,
/// with `event` filled in, at the first task whose end the host must be told of.
bool end_due_tasks(Player& player, cine_event& event);

/// The earliest deadline, or `kNever`.
Time next_deadline(const Player& player);

/// Whether any task that the host is carrying out is still running.
bool has_host_task(const Player& player);

/// Whether a walk is under way, whose members could vanish at any moment.
bool must_watch_walks(const Player& player);

}  // namespace cine::play
