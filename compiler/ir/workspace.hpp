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

WorkspaceNeeds measure_workspace(const Asset& asset);

}  // namespace cine::ir
