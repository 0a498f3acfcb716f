#pragma once

#include "compiler/base/json_writer.hpp"
#include "runtime/trace/event_fields.hpp"
#include "validate/sim/simulation.hpp"

// Events and frames as `cine play` prints them. A session is null for an event of the director.

namespace cine::cli {

/// Writes an event's members, other than `time` and `event`, into an open object.
void write_event_fields(const sim::Session* session, const cine_event& event, JsonWriter& json,
                        trace::Audience reader = trace::Audience::Trace);

/// Writes the current frame's members, other than `time` and `event`, into an open object.
void write_frame_fields(const sim::Simulation& simulation, JsonWriter& json);

void write_story_value(const sim::StoryValue& value, JsonWriter& json);

/// Whether the text trace lists this event.
bool is_logged(const cine_event& event);

/// The time as the first column of the text trace.
std::string time_column(Time time);

/// An event as one line for a person, without its time.
std::string describe_event(const sim::Session* session, const cine_event& event,
                           trace::Audience reader = trace::Audience::Trace);
std::string describe_frame(const sim::Simulation& simulation);

}  // namespace cine::cli
