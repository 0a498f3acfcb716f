#pragma once

#include <optional>

#include "compiler/syntax/markup.hpp"

// The name before the colon in a line of Yarn, or in its translation.

namespace cine::syntax::yarn {

/// Where the colon after a line's speaker is; none if the line has no speaker.
std::optional<std::size_t> find_speaker_colon(std::string_view line);

/// Removes the markers from a speaker's name. Returns those that it opens, if it closes none, as
/// they go on into the line.
std::vector<MarkupPiece> take_open_markers(std::vector<MarkupPiece>& name);

}  // namespace cine::syntax::yarn
