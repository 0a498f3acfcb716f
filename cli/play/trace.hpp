#pragma once

#include "cli/play/headless_game.hpp"
#include "cli/support/json.hpp"
#include "runtime/trace/event_fields.hpp"

// Events and frames as `cine play` prints them. A session is null for an event of the director.

namespace cine::cli {

/// Writes an event's members, other than `time` and `event`, into an open object.
void write_event_fields(const Session* session, const cine_event& event, Json& json,
                        trace::Audience reader = trace::Audience::Trace);

/// The same for the present frame.
void write_frame_fields(const HeadlessGame& game, Json& json);

/// Whether a log for a person lists it.
bool is_told(const cine_event& event);

/// The column that begins such a log's line.
std::string time_column(Time time);

/// An event as one line for a person, without its time.
std::string describe_event(const Session* session, const cine_event& event,
                           trace::Audience reader = trace::Audience::Trace);
std::string describe_frame(const HeadlessGame& game);

}  // namespace cine::cli
