#pragma once

#include "compiler/ir/asset.hpp"

namespace cine::ir {

/// The most room that any one step of a play needs for evaluating expressions.
struct WorkspaceNeeds {
  std::uint64_t options = 0;
  std::uint64_t inserts = 0;
  std::uint64_t shown_bytes = 0;
  std::uint64_t answers = 0;
  std::uint64_t answer_capacity = 0;
  std::uint64_t arguments = 0;
  bool builds_commands = false;

  /// The first node that needs more than a `wire::Workspace` can give, if any.
  wire::NodeId too_large;
};

/// Whether an asset needs a workspace at all.
inline bool needs_workspace(const Asset& asset) {
  return asset.expressions.size() > 0 || asset.variables.size() > 0;
}

WorkspaceNeeds measure_workspace(const Asset& asset);

}  // namespace cine::ir
