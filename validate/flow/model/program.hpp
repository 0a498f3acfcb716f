#pragma once

#include "compiler/base/graph.hpp"
#include "compiler/ir/asset.hpp"
#include "validate/flow/model/terms.hpp"

// What the prover reasons about: graphs of guarded steps over variables. Options, picks, calls,
// awaits and races have all been turned into such steps, so no search needs to know of them.

namespace cine::flow {

using LocationId = std::uint32_t;

/// What the searches need to know of a whole number that is counted up or down.
struct Counter {
  std::int64_t step = 0;  ///< The most that one constant step changes it by.
  std::int64_t lowest_tested = 0;
  std::int64_t highest_tested = 0;

  /// Holds every constant that it is given or compared with, and a margin. A search may treat all
  /// the values on one side of this window as one.
  std::int64_t window_low = INT32_MIN;
  std::int64_t window_high = INT32_MAX;

  bool is_simple = false;  ///< It is only ever compared with constants, and counted by constants.
};

struct Variable {
  enum class Role : std::uint8_t {
    Story,  ///< It keeps its value between conversations.
    Game,   ///< The game may give it any value between conversations.
    Local,  ///< It lasts for one conversation, as the mark of a once-only option does.
    Input,  ///< A throw of the dice, a function's result or an estimate, for one step.
  };

  std::string_view name;  ///< For a function's result, that of the function.
  Role role = Role::Local;
  ValueType type = ValueType::Bool;
  bool is_flag = false;
  bool is_hidden = false;
  bool is_read = true;  ///< Something other than a text depends on it.
  double start = 0;
  double min = 0;
  double max = 1;
  bool is_enumeration = false;

  /// Diagrams follow a tracked variable by a coordinate from `low` to `high`. That is the value
  /// itself, or else an index into `table`, which is sorted.
  bool is_tracked = true;
  std::int32_t low = 0;
  std::int32_t high = 1;
  std::vector<double> table;
  std::uint32_t level = 0;  ///< Its place in the order of variables of every diagram.

  std::vector<double> samples{0, 1};  ///< The values that are worth trying when a play picks one.
  bool has_every_sample = true;       ///< Any other value acts as one of the samples does.
  Counter counter;

  std::int64_t size() const { return std::int64_t{high} - low + 1; }

  /// Its name in a message. One that a Yarn asset owns has its `$`.
  std::string_view shown_name() const;

  double value_at(std::int64_t coordinate) const;
  std::int32_t coordinate_of(double value) const;

  /// What it holds after `value` is written over `before`.
  double after_writing(double value, double before) const;
};

/// A point of a conversation.
struct Location {
  const ir::Asset* asset = nullptr;  ///< Null before the first node, and at the end.
  wire::NodeId node;
  wire::NodeId outer_node;  ///< The node of the conversation's own asset that is playing.
  bool begins_node = false;
  bool is_in_callee = false;
  bool waits_for_player = false;  ///< It begins a line or a choice.
  bool is_stuck = false;          ///< A choice or a pick has no way on.
  bool falls_through = false;     ///< A choice has offered nothing, and play goes on.

  /// How long the node that it begins lasts, without the assets that it plays.
  Time shortest = 0;
  Time longest = 0;

  bool begins_own_node() const { return begins_node && !is_in_callee; }
};

struct Step {
  enum class Action : std::uint8_t {
    None,
    Assign,    ///< `variable` gets the value of `term`.
    Choose,    ///< `variable` gets any value.
    Estimate,  ///< Like `Assign`, for a term that diagrams cannot follow. It may be none.
    Record,    ///< It changes nothing. `term` lists the dice and the functions that a play uses.
  };

  /// Who or what makes a play take this step.
  enum class Cause : std::uint8_t {
    Story,
    Player,
    Chance,
    IdleChance,  ///< Chance picks one of several lines, and which one makes no further difference.
    StartValue,
    Entry,
    Answer,
    Draw,
  };

  enum class Timing : std::uint8_t {
    Usual,       ///< At normal text speed, and with every await answered at once.
    LateAnswer,  ///< The game answers an await after other cues have fired.
    OtherOrder,  ///< It is not sure that any play takes it: a race would have to go the other way.
  };

  LocationId from = 0;
  LocationId to = 0;
  TermId guard = kTrue;
  /// For a way of a pick by least seen, whether its turn has come. Real plays keep to that.
  /// Diagrams cannot follow it, and let any open way be taken.
  TermId turn = kTrue;
  Action action = Action::None;
  Cause cause = Cause::Story;
  Timing timing = Timing::Usual;
  bool is_once = false;  ///< It needs `variable` to be false, and makes it true.
  VariableId variable = kNone;
  TermId term = kNone;
  wire::OptionId option;  ///< This and `cue` are of the asset of `from`.
  wire::CueId cue;
  std::uint32_t entry = kNone;

  bool writes() const { return variable != kNone; }

  /// Whether it may lead to a new state each time that it is taken.
  bool counts(const Terms& terms) const {
    return action == Action::Assign && terms[term].operation != Operation::Constant &&
           terms[term].type != ValueType::Bool;
  }
};

/// The order in which a backward search takes the steps, which is a weak topological one: a step
/// comes after those that follow it, and the steps of one way round a loop are together.
struct SweepOrder {
  struct Item {
    std::uint32_t step = 0;
    /// If the step closes a loop that counts, the item at which that loop starts.
    std::uint32_t repeat_from = kNone;
  };

  /// Items up to `end`, which are either all of one cyclic component or in none.
  struct Part {
    std::uint32_t end = 0;
    bool is_cyclic = false;
  };

  std::vector<Item> items;
  std::vector<Part> parts;
};

/// One dialogue, from the moment that the game starts it, with the assets that it plays copied in.
/// Some step can be taken from every state, except at the end, where it is stuck, and before an
/// entry that the game may not start.
struct Conversation {
  static constexpr LocationId kBegin = 0;
  static constexpr LocationId kEnd = 1;

  const ir::Asset* asset = nullptr;
  std::vector<Location> locations;
  std::vector<Step> steps;
  std::vector<LocationId> entries;  ///< For each of the asset's entries; none for a faulty one.
  std::vector<VariableId> locals;   ///< Those of `asset` itself, which are 0 at an entry.
  Graph graph;                      ///< The label of an edge is the index of its step.
  Components components;
  SweepOrder order;

  bool has_guards = false;
  bool counts = false;          ///< Some step is a counting one.
  bool repeats_a_pick = false;  ///< A play may come twice to one pick by least seen.
  bool is_complete = true;      ///< False if some callee was too large to be copied in.

  bool is_on_cycle(LocationId location) const {
    return components.is_cyclic(components.of(location));
  }
};

/// A goal is lowered as a conversation that the game never plays. It holds in the states from which
/// `kBegin` leads to `kEnd`.
struct Program {
  Terms terms;
  std::vector<Variable> variables;
  std::vector<Conversation> conversations;
  std::vector<Conversation> goals;
  std::vector<VariableId> by_level;
  bool is_one_play = false;  ///< The game is over after its first conversation.

  /// For each variable that the story owns, the conversations that write it.
  std::vector<std::vector<std::uint32_t>> writers;
};

/// For each step of each conversation, false only if it is proved that no play takes it.
using LiveSteps = std::vector<std::vector<bool>>;

/// The place to blame for a step that starts within a node: its cue, its option or that node.
const Place& place_of(const Conversation& conversation, const Step& step);

}  // namespace cine::flow
