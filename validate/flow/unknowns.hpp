#pragma once

#include "validate/flow/state_graph.hpp"

// The search follows flags and once-only options. It does not follow variables, functions, dice or
// the places of picks, and takes each way that depends on one to be both open and closed. This file
// says what can be proved all the same.

namespace cine::flow {

/// Whether something that the search does not follow decides if an option is taken.
bool is_unknown(const ir::Node& node, const ir::Option& option);

/// Whether an asset has any such option, or gives a flag a value that the search does not follow.
bool has_unknowns(const ir::Asset& asset);

enum class Silence : std::uint8_t { Never, Maybe, Always };

/// Whether a play passes through a node with no line or choice, counting the assets that it plays.
Silence silence_of(const ir::Asset& asset, const ir::Node& node);

/// A way of getting stuck that the search could neither show nor rule out.
struct Doubt {
  enum class Kind : std::uint8_t { EmptyChoice, SilentCycle, NoWayOut };

  Kind kind = Kind::NoWayOut;
  wire::NodeId node;
};

/// The doubts of a complete state graph, with at most one for each node.
std::vector<Doubt> find_doubts(const ir::Asset& asset, const StateGraph& graph);

}  // namespace cine::flow
