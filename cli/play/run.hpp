#pragma once

#include "cli/play/session.hpp"
#include "cli/support/terminal.hpp"

// The two ways to run a session. Each returns whether the play reached an end without getting
// stuck.

namespace cine::cli {

/// At once and asking nothing, printing every event and, if asked, every frame.
bool run_unattended(Session& session, const PlayOptions& options, Output& out);

/// In real time on the terminal, for a person to press and choose.
bool run_try_out(Session& session, const PlayOptions& options, Output& out);

}  // namespace cine::cli
