#pragma once

#include "validate/flow/abstract_state.hpp"
#include "validate/flow/graph.hpp"

namespace cine::flow {

/// Following flags stops at this many states more than the asset has nodes, or when as much work
/// has been done as about twenty facts in each would take.
inline constexpr std::size_t kMaxExtraStates = 250'000;

/// A node, as it is entered with some knowledge.
struct State {
  wire::NodeId node;
  /// The way by which it was first found, which is a shortest one; for an entry, `option` is the
  /// entry's index.
  std::uint32_t parent = kNoVertex;
  std::uint32_t option = wire::kNone;
  std::uint32_t knowledge = 0;  ///< Indexes into `StateGraph::knowledge`.
  std::uint32_t arrival = 0;    ///< What was known on leaving the parent, before any was dropped.
  /// Where it leads is not all known: its node is faulty, or the search stopped short of it.
  bool is_open = false;
  /// It lies behind a race between flags, so it may not really be reached.
  bool is_doubtful = false;
};

/// A choice that can come up with nothing to choose.
struct DeadChoice {
  std::uint32_t state = 0;
  std::uint32_t knowledge = 0;
};

/// Every way through an asset from its entries. The graph's vertices are the states.
struct StateGraph {
  std::vector<State> states;
  Graph graph;
  Components components;
  std::vector<std::uint32_t> entries;
  std::vector<AbstractState> knowledge;
  std::vector<DeadChoice> dead_choices;
  bool is_complete = true;  ///< The search did not stop at its cap.
  bool has_races = false;
};

/// The views of an asset's flow.
class Flow {
 public:
  explicit Flow(const ir::Asset& asset);

  const StateGraph& cfg() const { return cfg_; }

  /// All of its states can really be reached, unless they are doubtful; there may be more.
  const StateGraph& states() const { return flags_ ? *flags_ : cfg_; }

  /// Where to look for faults: `states`, and where that proves too little, searches of fewer plays.
  /// Those take no once-only option, or all in order, so that a large hub hides neither what lies
  /// behind it nor what is left when it is used up; and they settle races as plain reading does.
  std::vector<const StateGraph*> searches() const;

  /// The finest view that leaves no way out of account.
  const StateGraph& whole() const { return states().is_complete ? states() : cfg_; }

 private:
  StateGraph cfg_;
  std::optional<StateGraph> flags_;
  std::vector<StateGraph> narrower_;
};

/// What a play needs in order to go one way.
struct Route {
  std::string entry;  ///< Empty for `start`.
  std::vector<std::uint32_t> choices;
  std::vector<std::string> flags;  ///< Each `NAME=VALUE`, as are the answers.
  std::vector<std::string> answers;
  std::size_t visits = 0;  ///< How many nodes it enters.
};

Route route_to(const ir::Asset& asset, const StateGraph& story, std::uint32_t state);

/// The arguments of `cine play` that lead to a state, or to the part of it that `narrowed` gives.
std::string witness(const ir::Asset& asset, const StateGraph& story, std::uint32_t state,
                    std::uint32_t narrowed = 0);

/// The same to a state and on round a cycle through it, within one of `cycles`: the components of
/// the story's graph, or of a part of it.
std::string witness_of_cycle(const ir::Asset& asset, const StateGraph& story, std::uint32_t state,
                             const Components& cycles);

}  // namespace cine::flow
