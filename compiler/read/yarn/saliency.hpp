#pragma once

#include "compiler/read/yarn/node_writer.hpp"

namespace cine::read::yarn {

/// A line of a line group, or a node of a node group.
struct Candidate {
  ir::Option way;    ///< With its place and its condition.
  std::string name;  ///< It is unique in the asset.
  int complexity = 0;
};

/// Yarn's measure of how particular a condition is: one for `once`, one for a test, and one for
/// each `and`, `or` and `xor` in that.
int complexity_of(const Condition& condition);

/// Adds the branch that chooses among candidates. It returns a loose end for each, in their order,
/// and leaves one more loose if they may all be closed.
LooseEnds add_salient_branch(std::string label, ir::Node node,
                             std::span<const Candidate> candidates, ir::Saliency saliency,
                             ir::AssetBuilder& builder, NodeWriter& nodes);

}  // namespace cine::read::yarn
