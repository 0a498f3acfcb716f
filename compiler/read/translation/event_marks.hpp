#pragma once

#include "compiler/read/story/marked_text.hpp"

// The events of a line go to a translator as marks, `[cue=1/]`, and come back at other characters.
// A `[pause=500/]` is no such event: it is markup, which a translation may have or not.

namespace cine::read {

std::size_t count_events(const ir::Asset& asset, const ir::Node& line);

/// The line as it is written, with a mark for each event.
std::string with_event_marks(const ir::Asset& asset, const ir::Node& line);

/// The cues of a translated line, in firing order: its pauses, and each event of the source once.
/// Returns none, having reported why, if its marks do not allow that.
std::optional<std::vector<ir::Cue>> place_events(const ir::Asset& source, const ir::Node& line,
                                                 const MarkedText& translation, const Place& place,
                                                 Reporter& report);

}  // namespace cine::read
