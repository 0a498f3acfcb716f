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

/// Makes a program with a conversation for each asset, in their order, and the goals of `game`,
/// which may be null. With `is_new_game` the story's variables only get the values that they can
/// come to from their start, and otherwise any.
Program lower(std::span<const StartedAsset> assets, const ir::Game* game, bool is_new_game);

}  // namespace cine::flow
