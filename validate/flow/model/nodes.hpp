#pragma once

#include "validate/flow/model/conversation_builder.hpp"

namespace cine::flow {

/// Adds the nodes that links lead to from the entries of the builder's asset, with a copy of each
/// asset that they play, and fills in the conversation's `entries` and `locals`.
void lower_nodes(ConversationBuilder& builder);

}  // namespace cine::flow
