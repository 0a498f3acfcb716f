#pragma once

#include "runtime/player/player.hpp"

// Putting what happens into the host's words. Nothing here changes the player.

namespace cine::play {

/// Clears the event and fills in what all events have.
void init_event(const Player& player, cine_event_kind kind, cine_event& event);

/// The event of a cue, with its token if it is a running task.
void describe_cue(const Player& player, wire::CueId cue, cine_event& event);

void describe_task_end(const Player& player, const Task& task, cine_event& event);

/// Fills in what a member has been told to do. `orders` must be all zero before.
void describe_orders(const Player& player, wire::MemberId member, cine_orders& orders);

/// The choice of the current node.
void describe_choice(const Player& player, cine_event& event);

void describe_walk(const Player& player, const wire::Walk& walk, cine_walk& described);
cine_line describe_say(const Player& player, const wire::Say& say);

/// The line of the current node, which must have one, as far as it is typed.
cine_line describe_line(const Player& player, const wire::Node& node);

}  // namespace cine::play
