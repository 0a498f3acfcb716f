#pragma once

#include "runtime/player/evaluation.hpp"

// Which options of a choice or a branch are open, and which of them a branch takes.

namespace cine::play {

/// Evaluates the guards of all the current node's options, for `is_offered`.
void evaluate_guards(Player& player, Evaluation& evaluation);

/// Whether an option of the current node is open. Its guard counts as it was last evaluated.
bool is_offered(const Player& player, std::uint32_t index);

/// Whether an option of the current node is open, leaving its guard aside.
bool passes_its_tests(const Player& player, std::uint32_t index);

/// Whether an option of the current node is open and can be shown, with no expression evaluated.
bool is_plainly_open(const Player& player, std::uint32_t index);

/// The first open option from `first` up to but not including `end`, or `kNone`.
std::uint32_t first_offered(const Player& player, std::uint32_t first, std::uint32_t end);

/// The index of the option that the current branch takes, or `kNone` if none is open.
std::uint32_t choose_way(Player& player, Evaluation& evaluation);

/// Records that an option of the current node is taken: its once marks, and the place of a pick.
void mark_taken(Player& player, std::uint32_t index);

}  // namespace cine::play
