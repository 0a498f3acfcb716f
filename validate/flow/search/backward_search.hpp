#pragma once

#include <set>

#include "validate/flow/search/solver.hpp"

namespace cine::flow {

/// A diagram for each location of a conversation.
using DiagramsByLocation = std::vector<Diagram>;

/// Finds the states from which a target can be reached, and optionally at what least cost. It works
/// from the target towards the start, so it never holds the set of reachable states, and it only
/// looks at the variables and conversations that have a bearing on the target.
///
/// If it runs out of steps, what it has found so far is still right, but is not all.
class BackwardSearch {
 public:
  struct Options {
    Assumptions assumptions;
    bool keeps_history = false;

    /// What it costs to leave a location. Negative costs give the longest play, as long as no cycle
    /// lies within `allowed`. A search with costs stops at the entries.
    Cost (*cost_of)(const Location&) = nullptr;

    /// For a search within one conversation, the states that a play may pass through.
    const DiagramsByLocation* allowed = nullptr;
    Diagram allowed_between = kAllStates;

    /// Unless it is 0, a diagram with more nodes than this, outside any loop, has variables
    /// forgotten until it fits. Its costs are then lower bounds.
    std::size_t most_nodes = 0;
  };

  /// A diagram as it was at one time of the search. Targets are at time 0.
  struct Snapshot {
    std::uint32_t time = 0;
    Diagram states;
    std::uint32_t conversation = kNone;  ///< Between conversations, the one that added the states.
  };

  BackwardSearch(Solver& solver, const Options& options) : solver_(solver), options_(options) {}

  void add_target(const Conversation& conversation, LocationId location, Diagram states);
  void add_target_between(Diagram states);

  /// Searches within one conversation.
  void solve(const Conversation& conversation);

  /// Searches through any conversations in any order, and returns whether a new game can reach a
  /// target. With `stops_early`, it ends as soon as it knows that one can.
  bool solve_game(bool stops_early);

  Diagram at(const Conversation& conversation, LocationId location) const;
  Diagram between() const { return between_; }

  std::span<const Snapshot> history_at(const Conversation& conversation, LocationId location) const;
  std::span<const Snapshot> history_between() const { return history_between_; }

  const Options& options() const { return options_; }
  const Imprecision& imprecision() const { return imprecision_; }
  bool is_exact() const { return !imprecision_.any() && !has_forgotten_; }

 private:
  /// One conversation's part of the search. `now_` counts the changes to all diagrams, so a step is
  /// due exactly when the diagram at its end has `changed` since the step was `taken`.
  struct Table {
    DiagramsByLocation at;
    std::vector<std::uint32_t> changed;  ///< For each location, when its diagram last changed.
    std::vector<std::uint32_t> taken;    ///< For each step, when the search last took it.
    std::vector<std::vector<Snapshot>> history;
    bool is_settled = false;  ///< No step is due.
    std::uint32_t pass = 0;
    std::uint32_t plays = 0;  ///< How often it has added states in that pass.
  };

  Table& table_of(const Conversation& conversation);
  bool add(Table& table, LocationId location, Diagram states, bool is_target = false);
  bool add_between(Diagram states, std::uint32_t conversation);
  bool take(const Conversation& conversation, Table& table, std::uint32_t index);
  void sweep(const Conversation& conversation, std::uint32_t most_rounds);
  bool sweep_items(const Conversation& conversation, Table& table, std::uint32_t first,
                   std::uint32_t end, std::uint32_t most_rounds);
  bool play_before(std::uint32_t index, std::uint32_t pass);
  bool play_any_before(std::span<const std::uint32_t> with_targets, std::uint32_t pass);
  void update_needed_variables();
  Diagram reduced(Diagram diagram);
  void extrapolate(std::uint32_t pass);
  void extrapolate(const Variable& variable, Interval band, bool is_downwards);

  Solver& solver_;
  Options options_;
  std::map<const Conversation*, Table> tables_;
  Diagram between_ = kNoStates;
  std::vector<Snapshot> history_between_;
  std::vector<VariableId> needed_;  ///< In the order in which the search came to need them.
  bool has_put_off_ = false;        ///< This pass has left some work to the next.
  std::set<VariableId> counters_;   ///< The simple ones that have had a bearing.
  std::uint32_t now_ = 1;
  Imprecision imprecision_;
  bool has_forgotten_ = false;
};

}  // namespace cine::flow
