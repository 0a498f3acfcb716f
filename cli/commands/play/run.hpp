#pragma once

#include "cli/commands/play/options.hpp"
#include "cli/lua/headless_game.hpp"
#include "cli/platform/terminal.hpp"

// The two ways to run a game. Each runs the `script`, if that is not null, and goes on until
// nothing is playing. It returns whether no play got stuck.

namespace cine::cli {

/// At once and asking nothing, printing every event and, if asked, every frame.
bool run_unattended(HeadlessGame& game, const SourceFile* script, const PlayOptions& options,
                    Output& out);

/// In real time on the terminal, for a person to press and choose.
bool run_try_out(HeadlessGame& game, const SourceFile* script, const PlayOptions& options,
                 Output& out);

}  // namespace cine::cli
