#pragma once

#include "runtime/player/player.hpp"

// Traversal of the graph: entering and leaving nodes, and choices.

namespace cine::play {

/// A play that enters this many nodes more than its asset has, with no press or choice between, is
/// going round in a circle, and is ended.
inline constexpr std::uint32_t kMaxUnansweredVisits = 1'000'000;

/// Makes `node` the current one, with its clocks at zero.
void go_to(Player& player, wire::NodeId node);

/// Builds the texts of a choice that has been made, without asking the game or changing the story.
void rebuild_chosen_text(Player& player);

void end_as_stuck(Player& player);

/// Whether the open choice offers nothing, and has a node to go on to instead.
bool falls_through(const Player& player);

/// Goes on to that node.
void fall_through(Player& player);

// These move the current node on from one phase, and return whether they filled in the event.

bool open_node(Player& player, cine_event& event);
bool finish_node(Player& player, cine_event& event);
bool leave_node(Player& player, cine_event& event);
bool take_chosen(Player& player, cine_event& event);

struct SpeakerAndListener {
  wire::MemberId speaker;
  wire::MemberId listener;
};

/// The two members whom a camera order covers. The listener is the line's `to`, or else the
/// previous other speaker, or else the first other member.
SpeakerAndListener speaker_and_listener(const Player& player);

}  // namespace cine::play
