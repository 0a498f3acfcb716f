#pragma once

#include "cli/commands/play/options.hpp"
#include "cli/lua/headless_game.hpp"
#include "cli/platform/terminal.hpp"

// The two modes of `cine play`. Each runs the `script`, unless that is null, and continues until
// nothing is playing. Each returns false if a play got stuck.

namespace cine::cli {

/// Runs at full speed without input, and prints every event and, on request, every frame.
bool run_unattended(HeadlessGame& game, const SourceFile* script, const PlayOptions& options,
                    Output& out);

/// Runs in real time on the terminal, where a person advances the lines and makes the choices.
bool run_interactive(HeadlessGame& game, const SourceFile* script, const PlayOptions& options,
                     Output& out);

}  // namespace cine::cli
