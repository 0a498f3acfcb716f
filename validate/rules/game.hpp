#pragma once

#include "validate/flow/prover.hpp"
#include "validate/project/project_index.hpp"
#include "validate/rules/story_findings.hpp"

// Proving the dialogues of a project together, as one game. Each dialogue is proved by one of
// these:
//
//   It does not depend on the game                     `validate`, by itself
//   It does, and the whole game can be read            `check_game`, after every asset's `validate`
//   It does, but the game is not wanted or has errors  `check_first_play`

namespace cine::validate {

/// Whether what is played before a dialogue, or whether it is started at all, depends on the rest
/// of its project. Any other asset is proved by itself.
bool depends_on_the_game(const ir::Asset& asset, const ProjectIndex& project);

/// Reports how plays get stuck in one of a prover's dialogues. Until a project lists its
/// `conversations`, a fault in Yarn is only an error if one play of the default entry has it.
void report_stuck_plays(flow::Prover& prover, std::uint32_t index, const ProjectIndex& project,
                        bool has_full_effort, StoryFindings& findings);

/// Reports the ways in which a dialogue gets stuck when it is the first of a new game.
void check_first_play(const ir::Asset& asset, const ProjectIndex& project, bool can_play,
                      Diagnostics& diagnostics);

/// Whether it is proved that no play of a dialogue gets stuck, whatever its variables hold.
bool ends_from_any_start(const ir::Asset& asset);

struct GameDialogue {
  const ir::Asset* asset = nullptr;
  Diagnostics* diagnostics = nullptr;  ///< Null if its faults are not to be reported.
};

/// Reports each of the project's `conversations` that names no dialogue, or no entry of one.
/// Returns whether there is none.
bool check_conversations_exist(std::span<const GameDialogue> dialogues, const ProjectIndex& project,
                               Diagnostics& diagnostics);

/// Reports each variable that takes its start value from Yarn, if dialogues would then differ on
/// it. Returns whether there is none.
bool check_starts_agree(std::span<const GameDialogue> dialogues, const ProjectIndex& project,
                        Diagnostics& diagnostics);

/// Proves the dialogues that depend on the game, and the goals. `dialogues` must be all of the
/// project's, and able to play. `of_project` is null if the project file is not being judged.
void check_game(std::span<const GameDialogue> dialogues, const ProjectIndex& project,
                Diagnostics* of_project);

}  // namespace cine::validate
