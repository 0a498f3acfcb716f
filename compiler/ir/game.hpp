#pragma once

#include "compiler/ir/asset.hpp"

// What a project says of its game as a whole: when conversations start, and what must stay
// possible.

namespace cine::ir {

/// A condition of the project file. It holds when both parts do.
struct GameCondition {
  wire::Condition tests = wire::kAlways;
  wire::ExpressionId guard;
};

/// One way in which the game starts a dialogue.
struct ConversationStart {
  std::string_view asset;
  std::string_view entry;  ///< Empty for the default one.
  Span span;
  GameCondition condition;
  bool is_once = false;
};

struct Goal {
  std::string_view name;
  Place place;
  GameCondition condition;
};

struct Game {
  Asset conditions;  ///< Holds the tests, expressions and variables of all the conditions.
  /// Without this list, the game may start any dialogue at any of its entries.
  std::optional<std::vector<ConversationStart>> starts;
  std::vector<Goal> goals;
};

}  // namespace cine::ir
