#pragma once

#include "compiler/ir/asset.hpp"

// The defaults of `cue_defaults` that depend on the rest of a cue sheet.

namespace cine::read::cues {

/// A `say`'s `for`: long enough to notice the line and to read it without hurry.
Time time_to_read(std::string_view text);

/// A sheet's `end`: when its last line, move, fade and walk are over, and at least a second after
/// its last shot.
Time natural_end(const ir::Asset& sheet);

}  // namespace cine::read::cues
