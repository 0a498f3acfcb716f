#pragma once

#include "validate/flow/abstract_state.hpp"
#include "validate/flow/graph.hpp"

namespace cine::flow {

/// The search over flag values stops at this many states more than the asset has nodes, or when as
/// much work has been done as about twenty facts in each would take.
inline constexpr std::size_t kMaxExtraStates = 250'000;

/// A node, together with what is known of the variables on entering it.
struct State {
  wire::NodeId node;
  /// `parent` and `option` are the last step of a shortest path to this state. For an entry,
  /// `option` is the entry's index.
  std::uint32_t parent = kNoVertex;
  std::uint32_t option = wire::kNone;
  std::uint32_t facts = 0;    ///< An index into `StateGraph::abstract_states`.
  std::uint32_t arrival = 0;  ///< The abstract state before dead variables were dropped.
  /// Some successors may be missing: the node is faulty, or the search stopped short of it.
  bool is_open = false;
  /// It lies behind a race between flags or behind an unknown, so it may not really be reached.
  bool is_doubtful = false;
};

/// A choice that can come up with nothing to choose.
struct EmptyChoice {
  std::uint32_t state = 0;
  std::uint32_t facts = 0;
};

/// Every path through an asset from its entries. The vertices of `successors` are the states.
struct StateGraph {
  std::vector<State> states;
  Graph successors;
  Components components;
  std::vector<std::uint32_t> entries;
  std::vector<AbstractState> abstract_states;
  std::vector<EmptyChoice> empty_choices;
  bool is_complete = true;  ///< The search did not stop at its cap.
  bool has_races = false;
};

/// An asset's control-flow graph and its state graphs.
class Flow {
 public:
  explicit Flow(const ir::Asset& asset);

  /// The control-flow graph ignores conditions, and has one state for each node that links reach.
  const StateGraph& cfg() const { return cfg_; }

  /// Every state of this graph can really be reached, unless it is doubtful. If the graph is
  /// incomplete, more states exist.
  const StateGraph& states() const { return states_ ? *states_ : cfg_; }

  /// The graphs in which to look for faults: `states` and, if that is incomplete or has races,
  /// graphs of fewer plays. These take either no once-only option or all of them in order, so that
  /// a large hub hides neither what lies behind it nor what is left when it is used up. They settle
  /// races as a play at normal text speed does.
  std::vector<const StateGraph*> searches() const;

  /// Whether anything that the search does not follow can decide the way. See unknowns.hpp.
  bool has_unknowns() const { return has_unknowns_; }

  /// The most precise graph that includes every possible play.
  const StateGraph& covering_graph() const { return states().is_complete ? states() : cfg_; }

 private:
  StateGraph cfg_;
  bool has_unknowns_;
  std::optional<StateGraph> states_;
  std::vector<StateGraph> narrower_;
};

/// What a play needs in order to take one path.
struct Route {
  std::string entry;  ///< Empty for `start`.
  std::vector<std::uint32_t> choices;
  std::vector<std::string> flags;  ///< Flags and answers are written `NAME=VALUE`.
  std::vector<std::string> answers;
  std::size_t visits = 0;  ///< How many nodes it enters.
};

Route route_to(const ir::Asset& asset, const StateGraph& graph, std::uint32_t state);

/// The `cine play` command that leads to a state. `narrowed` is the index of an abstract state that
/// must hold once the state's node has played.
std::string witness(const ir::Asset& asset, const StateGraph& graph, std::uint32_t state,
                    std::uint32_t narrowed = 0);

/// The `cine play` command that leads to a state and once round a cycle through it. The cycle stays
/// within one of `cycles`, the components of the graph or of a subgraph.
std::string witness_of_cycle(const ir::Asset& asset, const StateGraph& graph, std::uint32_t state,
                             const Components& cycles);

}  // namespace cine::flow
