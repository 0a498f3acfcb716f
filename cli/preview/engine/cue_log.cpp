#include "cli/preview/engine/cue_log.hpp"

#include "cli/preview/engine/frames.hpp"
#include "runtime/trace/event_fields.hpp"

namespace cine::cli::preview {
namespace {

constexpr std::size_t kTimelineClock = 0;

}  // namespace

CueLog::CueLog(const play::Player& level, Time began) : level_(&level), began_(began) {
  for (std::size_t clock = 0; clock < clocks_.size(); ++clock)
    clocks_[clock].fired = running_clocks()[clock].fired;
}

std::array<play::CueClock, 2> CueLog::running_clocks() const {
  return {level_->play.node.timeline, level_->play.node.typing};
}

void CueLog::follow(const Playthrough& playthrough, const cine_event& event) {
  const Time now = playthrough.now();
  release_holds(now);
  if (event.kind == CINE_EVENT_TASK_ENDED) {
    if (const auto task = tasks_.extract(event.token)) fired_[task.mapped()].until = now;
  }
  Fired cue{.time = now, .name = trace::event_name(event)};
  if (cue.name.empty() || event.kind == CINE_EVENT_BLIP) return;

  JsonWriter json(JsonWriter::Layout::OneLine);
  trace::EventFields(playthrough.session().player().get(), event, json.begin_object(),
                     trace::Audience::Trace)
      .write();
  cue.fields = json.end_object().take();
  if (event.kind == CINE_EVENT_CAMERA && event.as.camera.op == CINE_CAMERA_COVER) {
    write_candidates(playthrough.simulation().director(), event.as.camera.speaker,
                     event.as.camera.listener, json);
    cue.candidates = json.take();
  }
  if (event.token != 0) {
    cue.until = kNever;
    tasks_[event.token] = fired_.size();
  }
  find_origin(event, cue);
  if (event.kind == CINE_EVENT_PAUSE) {
    cue.holds = true;
    cue.until = later(now, event.as.ramp.over);
  }
  if (event.kind == CINE_EVENT_SAY) {
    if (last_say_) fired_[*last_say_].until = std::min(fired_[*last_say_].until, now);
    last_say_ = fired_.size();
    cue.until = later(now, event.as.line.lasts);
  }
  fired_.push_back(std::move(cue));
}

/// An event does not say which clock fired it, but that clock has counted it.
void CueLog::find_origin(const cine_event& event, Fired& cue) {
  const std::array<play::CueClock, 2> running = running_clocks();
  for (std::size_t clock = 0; clock < clocks_.size(); ++clock) {
    if (std::exchange(clocks_[clock].fired, running[clock].fired) >= running[clock].fired) continue;
    if (clock == kTimelineClock)
      cue.timeline_row = running[clock].fired - 1;
    else
      cue.event_index = event.index;
    if (!running[clock].held() || clocks_[clock].holder) continue;
    clocks_[clock].holder = fired_.size();
    cue.holds = true;
    cue.until = kNever;
  }
}

void CueLog::release_holds(Time now) {
  const std::array<play::CueClock, 2> running = running_clocks();
  for (std::size_t clock = 0; clock < clocks_.size(); ++clock) {
    std::optional<std::size_t>& holder = clocks_[clock].holder;
    const bool has_moved_on =
        clock == kTimelineClock && running[clock].fired != clocks_[clock].fired;
    if (!holder || (running[clock].held() && !has_moved_on)) continue;
    fired_[*holder].until = now;
    holder.reset();
  }
}

void CueLog::write(Time end, JsonWriter& json) const {
  json.begin_list();
  for (const Fired& cue : fired_) {
    json.begin_object().key("time").seconds(cue.time - began_).key("name").text(cue.name);
    if (cue.until != kNoTime) json.key("until").seconds(std::min(cue.until, end) - began_);
    if (cue.holds) json.key("holds").flag(true);
    if (!cue.candidates.empty()) json.key("candidates").raw(cue.candidates);
    if (cue.timeline_row != CINE_NONE) json.key("timelineRow").number(cue.timeline_row);
    if (cue.event_index != CINE_NONE) json.key("eventIndex").number(cue.event_index);
    json.key("fields").raw(cue.fields).end_object();
  }
  json.end_list();
}

}  // namespace cine::cli::preview
