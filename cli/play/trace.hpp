#pragma once

#include "cli/play/session.hpp"
#include "cli/support/json.hpp"

// Events and frames as `cine play` prints them: in the words of the source that they came from.

namespace cine::cli {

/// What the trace calls an event; empty for those that only concern a host.
std::string_view trace_name(const cine_event& event);

/// Writes an event's members, other than `time` and `event`, into an open object.
void write_event_fields(const Session& session, const cine_event& event, Json& json);

/// The same for the present frame.
void write_frame_fields(const Session& session, Json& json);

/// An event as one line for a person, without its time.
std::string describe_event(const Session& session, const cine_event& event);
std::string describe_frame(const Session& session);

/// A cue sheet's lines go by the member's id, and a dialogue's by the speaker's name.
const char* speaker_label(const Session& session, const cine_line& line);

}  // namespace cine::cli
