#pragma once

#include <set>

#include "validate/flow/witness.hpp"

// The prover's answers. They speak of assets, nodes and options, and of no state or diagram.

namespace cine::flow {

enum class StuckKind : std::uint8_t {
  EmptyChoice,
  NoWayOut,
  SilentCycle,
  FallThrough,  ///< A choice of Yarn offers nothing. The play is not stuck, and goes on past it.
};

/// A way in which a play of the game gets stuck.
struct StuckPlay {
  StuckKind kind = StuckKind::EmptyChoice;
  const ir::Asset* asset = nullptr;
  wire::NodeId node;
  std::vector<wire::NodeId> cycle;  ///< The nodes of `asset` that the play goes round.
  bool is_always = false;           ///< No links lead from the node to an end.
  wire::NodeId outer_node;          ///< The node of the conversation's own asset that is playing.
  Witness witness;
};

/// Why something is neither proved nor shown to be a fault.
struct Doubt {
  enum class Cause : std::uint8_t {
    Size,       ///< There are too many combinations.
    Counter,    ///< A counter has too many values.
    Untracked,  ///< A text, a fraction or a calculation that diagrams cannot follow.
    Race,       ///< It goes wrong only if a race goes the other way than at normal speed.
  };

  Cause cause = Cause::Size;
  wire::NodeId node;  ///< For a conversation, the node of its own asset that is in doubt.

  /// The step that cannot be followed, if there is one. It may be in any dialogue of the game.
  const ir::Asset* asset = nullptr;
  Place place;

  std::vector<std::string_view> variables;
  bool has_flag = false;  ///< One of them is a flag, which has no declaration to give a range in.
};

/// What is known of one conversation.
struct StuckVerdict {
  const ir::Asset* asset = nullptr;
  std::vector<StuckPlay> plays;
  std::optional<Doubt> doubt_of_ways_out;
  std::optional<Doubt> doubt_of_silence;

  bool has_doubts() const { return doubt_of_ways_out || doubt_of_silence; }
};

/// One cause of content that no play gets to.
struct DeadContent {
  const ir::Asset* asset = nullptr;
  wire::NodeId node;
  wire::OptionId option;  ///< It is never taken. None if `node` is an entry that is never started.
  /// The nodes, of any asset, that no play gets to because of it.
  std::vector<std::pair<const ir::Asset*, wire::NodeId>> nodes_behind;
  bool leads_to_dead_node = false;
  bool is_listed = false;  ///< The entry is among the `conversations`, but its `if` never holds.

  /// Sentences such as "`stage` is only ever 0 or 2", if those are reason enough.
  std::vector<std::string> reasons;
  bool is_for_good = false;  ///< No assignment anywhere, played or not, would overturn them.

  /// Conditions that fail only because something behind this one is never played.
  std::vector<std::pair<const ir::Asset*, Place>> consequences;
};

struct GoalVerdict {
  enum class Outcome : std::uint8_t { Holds, Unreachable, Lost, Unproved };

  Outcome outcome = Outcome::Holds;
  std::vector<std::string> reasons;  ///< For a goal that is unreachable, as in `DeadContent`.
  const ir::Asset* asset = nullptr;  ///< With `place`, the step that loses the goal.
  Place place;
  Witness witness;
  Doubt doubt;
};

/// How long the plays of one asset take, whatever its variables hold at the start.
struct PlayTimes {
  std::vector<wire::EntryBounds> entries;  ///< `shortest` is `kNoTime` if no play comes to an end.
  std::vector<wire::RouteStep> route;      ///< A play that takes the longest time, if one is known.
  std::vector<wire::NodeId> loop;          ///< A loop that can be repeated, if there is one.
};

}  // namespace cine::flow
