#pragma once

#include "runtime/player/player.hpp"

// A play's own copy of the flags and variables. It is taken when the play begins, so that nothing
// but an await lets an outside change in, and every write goes on to the store at once.

namespace cine::play {

/// Puts the variables at their start values, and drops any callee, question and built texts.
void reset_story_state(Player& player);

/// Takes each flag and variable from the caller, or else from the game and the store.
void load_flags_and_variables(Player& player);

// These also write to the player's callers, which have copies of their own. A callee keeps its
// copy, since its proof knows nothing of the answer to a caller's await.
void set_flag(Player& player, wire::FlagId flag, std::int32_t value);

/// Returns false, having changed nothing, if the variable does not accept the value.
bool set_variable(Player& player, wire::VariableId variable, const story::Datum& value);

void set_random(Player& player, story::Random random);

}  // namespace cine::play
