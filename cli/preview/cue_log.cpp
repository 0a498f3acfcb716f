#include "cli/preview/cue_log.hpp"

#include "cli/report/trace.hpp"
#include "runtime/player/player.hpp"

namespace cine::cli::preview {
namespace {

/// In the order of `CueLog`'s clocks.
std::array<play::CueClock, 2> cue_clocks_of(const sim::Session& session) {
  const play::NodeState& node = play::unwrap(session.player().get()).play.node;
  return {node.timeline, node.typing};
}

bool belongs_on_timeline(const cine_event& event) {
  return is_logged(event) && event.kind != CINE_EVENT_END && event.kind != CINE_EVENT_CHOICE;
}

}  // namespace

void CueLog::follow(const HeadlessGame& game, const sim::Session& session, const cine_event& event,
                    Time time) {
  if (event.asset != cine_player_asset(session.player().get())) {
    // A callee's cues are not this node's. The cue that plays it lasts until its last event.
    if (call_) fired_[*call_].until = time;
    return;
  }
  release_holds(session, time);
  if (event.kind == CINE_EVENT_TASK_ENDED) {
    if (const auto task = tasks_.extract(event.token)) fired_[task.mapped()].until = time;
  }
  if (!belongs_on_timeline(event)) return;

  Fired cue{.time = time, .name = trace::event_name(event), .place = &node_.place};
  JsonWriter json(JsonWriter::Layout::OneLine);
  write_event_fields(&session, event, json.begin_object());
  cue.fields = json.end_object().take();
  if (event.kind == CINE_EVENT_CAMERA && event.as.camera.op == CINE_CAMERA_COVER) {
    write_candidates(game.simulation().director(), event.as.camera.speaker,
                     event.as.camera.listener, json);
    cue.candidates = json.take();
  }
  if (event.token != 0) {
    cue.until = kNever;
    tasks_[event.token] = fired_.size();
  }
  // An event does not say which row it came from, but the clock that fired it has counted it.
  const std::array<play::CueClock, 2> running = cue_clocks_of(session);
  const std::array rows{node_.timeline, node_.embedded};
  for (std::size_t clock = 0; clock < clocks_.size(); ++clock) {
    if (std::exchange(clocks_[clock].fired, running[clock].fired) == running[clock].fired) continue;
    cue.place = &asset_.cues[rows[clock][running[clock].fired - 1]].place;
    if (!running[clock].held() || clocks_[clock].holder) continue;
    clocks_[clock].holder = fired_.size();
    cue.holds = true;
    cue.until = kNever;
  }
  if (event.kind == CINE_EVENT_PAUSE) {
    cue.holds = true;
    cue.until = later(time, event.as.ramp.over);
  }
  if (event.kind == CINE_EVENT_CALL) {
    cue.holds = true;
    cue.until = kNever;
    call_ = fired_.size();
  }
  fired_.push_back(std::move(cue));
}

void CueLog::release_holds(const sim::Session& session, Time time) {
  const std::array<play::CueClock, 2> running = cue_clocks_of(session);
  for (std::size_t clock = 0; clock < clocks_.size(); ++clock) {
    std::optional<std::size_t>& holder = clocks_[clock].holder;
    const bool has_moved_on = clock == 0 && running[clock].fired != clocks_[clock].fired;
    if (!holder || (running[clock].held() && !has_moved_on)) continue;
    fired_[*holder].until = time;
    holder.reset();
  }
}

void CueLog::write(const LineIndex& lines, Time end, JsonWriter& json) const {
  json.begin_list();
  for (const Fired& cue : fired_) {
    json.begin_object().key("time").number(page_seconds(cue.time)).key("name").text(cue.name);
    if (cue.until != kNoTime) json.key("until").number(page_seconds(std::min(cue.until, end)));
    if (cue.holds) json.key("holds").flag(true);
    if (!cue.candidates.empty()) json.key("candidates").raw(cue.candidates);
    json.key("fields").raw(cue.fields).key("subject").text(describe(cue.place->subject));
    write_span(lines, cue.place->span, json.key("span"));
    json.end_object();
  }
  json.end_list();
}

}  // namespace cine::cli::preview
