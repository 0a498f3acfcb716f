#pragma once

#include "runtime/player/player.hpp"

// Fills in the C API's events. Nothing here changes the player.

namespace cine::play {

/// Clears the event and fills in what all events have.
void init_event(const Player& player, cine_event_kind kind, cine_event& event);

/// Describes a cue's event, with its token if it is a running task.
void describe_cue(const Player& player, wire::CueId cue, cine_event& event);

/// Describes the cue that began a running task, with the task's token and the time that it has
/// left.
void describe_task(const Player& player, const Task& task, cine_event& event);

void describe_task_end(const Player& player, const Task& task, cine_event& event);

/// Fills in what a member has been told to do. `orders` must be all zero before.
void describe_orders(const Player& player, wire::MemberId member, cine_orders& orders);

/// Describes the choice that the current node offers.
void describe_choice(const Player& player, cine_event& event);

void describe_walk(const Player& player, const wire::Walk& walk, cine_walk& described);
cine_line describe_say(const Player& player, const wire::Say& say);

/// Describes the current node's line, as far as it has been typed. The node must have a line.
cine_line describe_line(const Player& player, const wire::Node& node);

}  // namespace cine::play
