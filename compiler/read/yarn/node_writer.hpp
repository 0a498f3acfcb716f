#pragma once

#include "compiler/ir/asset_builder.hpp"
#include "compiler/read/yarn/labels.hpp"

namespace cine::read::yarn {

/// A link whose destination is not known yet: an option's, or else a node's `next`.
struct LooseEnd {
  wire::NodeId node;
  wire::OptionId option;
};

using LooseEnds = std::vector<LooseEnd>;

/// Adds the nodes of a script in the order of its statements. Each node that is added becomes the
/// destination of the loose ends, which are the links that lead to "whatever comes next".
class NodeWriter {
 public:
  explicit NodeWriter(ir::AssetBuilder& builder) : asset_(builder.asset) {}

  /// Sets the title that later nodes belong to; empty text for none.
  void begin_title(std::string_view title);

  /// Makes a label unique in the title.
  std::string unique(std::string label) { return labels_.add(std::move(label)); }

  /// Adds a node under a label that `unique` has given. If its exit is `Next`, that is the one
  /// loose end afterwards; otherwise there is none.
  wire::NodeId add(std::string_view label, const ir::Node& node);

  /// Adds a node that holds no statement of the script.
  wire::NodeId add_generated(std::string label, wire::Exit exit, const Place& place);

  /// Adds a branch or a choice. It returns a loose end for each option, and leaves none itself.
  LooseEnds add_fork(std::string label, ir::Node node, std::span<const ir::Option> options);

  /// Adds an action, in the node of the one before it if nothing has come between. None makes that
  /// node faulty.
  wire::NodeId add_action(std::string label, const std::optional<ir::Action>& action,
                          const Place& place, bool is_generated);

  /// Links the loose ends to a node.
  void lead_to(wire::NodeId node);

  /// Moves the loose ends to `kept`, to be resumed later.
  void set_aside(LooseEnds& kept);
  void resume(std::span<const LooseEnd> ends);
  void resume(const LooseEnd& end) { resume(std::span(&end, 1)); }
  bool has_loose_ends() const { return !ends_.empty(); }

 private:
  ir::Asset& asset_;
  std::string_view title_;
  UniqueLabels labels_;
  LooseEnds ends_;
  wire::NodeId actions_;  ///< The node that the next action can join, if any.
};

}  // namespace cine::read::yarn
