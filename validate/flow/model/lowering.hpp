#pragma once

#include "compiler/ir/game.hpp"
#include "validate/flow/model/program.hpp"

namespace cine::flow {

/// A dialogue, and the ways in which the game starts it.
struct StartedAsset {
  struct Start {
    std::uint32_t entry = 0;
    const ir::ConversationStart* rule = nullptr;  ///< Null if the game may start it at any time.
  };

  const ir::Asset* asset = nullptr;
  std::vector<Start> starts;

  static StartedAsset at_any_entry(const ir::Asset& asset);
};

/// What the variables that the story owns may hold.
enum class StoryValues : std::uint8_t {
  FromNewGame,   ///< Only what the program's conversations can make of their start values.
  AnyInRange,    ///< They begin at their start values, but the diagrams have room for any.
  ChosenFreely,  ///< Any value at the start of each conversation, as if the game owned them.
};

/// Makes a program with a conversation for each asset, in their order, and the goals of `game`,
/// which may be null.
Program lower(std::span<const StartedAsset> assets, const ir::Game* game, StoryValues values);

}  // namespace cine::flow
