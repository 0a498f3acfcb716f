#pragma once

#include <functional>

#include "validate/flow/model/conversation_builder.hpp"

namespace cine::flow {

/// Adds the steps by which a choice, a branch or a pick is left, starting at `from`. `begin_of`
/// gives the location at which a node begins.
void lower_options(ConversationBuilder& builder, const ir::Asset& asset, const ir::Node& node,
                   LocationId from, const std::function<LocationId(wire::NodeId)>& begin_of);

/// Records the dice and the functions of a node's texts, in the order that the runtime uses them.
void record_texts(Evaluation& evaluation, const ir::Asset& asset, const ir::Node& node);

}  // namespace cine::flow
