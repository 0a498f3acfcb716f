#include "tests/runtime/player_fixture.hpp"

// Events and frames as text, so that a failing comparison shows what differs.

namespace cine::test {
namespace {

std::string or_dash(const char* text) {
  return text != nullptr ? text : "-";
}

std::string to_text(const cine_vec3& point) {
  return fmt::format("({} {} {})", point.x, point.y, point.z);
}

std::string to_text(const cine_vec3& position, const cine_quat& turn) {
  return fmt::format("{} ({} {} {} {})", to_text(position), turn.x, turn.y, turn.z, turn.w);
}

std::string outcome_word(cine_task_outcome outcome) {
  if (outcome == CINE_TASK_DONE) return "done";
  if (outcome == CINE_TASK_RELEASED) return "released";
  return outcome == CINE_TASK_TIMED_OUT ? "timed out" : "cancelled";
}

std::string story_summary_of(const cine_event& event) {
  const auto& as = event.as;
  switch (event.kind) {
    case CINE_EVENT_CALL:
      return fmt::format("call {} {}", describe(as.call.asset).id, as.call.entry);
    case CINE_EVENT_RETURN: return as.end.reason == CINE_END_FINISHED ? "return" : "return stuck";
    case CINE_EVENT_FUNCTION: return "ask " + or_dash(as.function.name);
    case CINE_EVENT_SET:
      return fmt::format(
          "set {} {}", as.variable.name,
          spelled(
              {.kind = as.variable.kind, .number = as.variable.number, .text = as.variable.text}));
    default: return fmt::format("kind {}", event.kind);
  }
}

std::string summary_of(const cine_event& event) {
  const auto& as = event.as;
  switch (event.kind) {
    case CINE_EVENT_START: return "start";
    case CINE_EVENT_END: return as.end.reason == CINE_END_FINISHED ? "end" : "stuck";
    case CINE_EVENT_RESET: return "reset";
    case CINE_EVENT_NODE: return "node " + or_dash(event.node);
    case CINE_EVENT_TASK_ENDED: return outcome_word(as.task_ended.outcome);
    case CINE_EVENT_STEP: return "step";
    case CINE_EVENT_WALK: return "walk " + or_dash(event.who.id);
    case CINE_EVENT_AWAIT: return "await " + or_dash(as.awaited.name);
    case CINE_EVENT_STAGING: return "staging " + or_dash(as.staging.partner.id);
    case CINE_EVENT_CUSTOM: return or_dash(as.custom.kind);
    case CINE_EVENT_PLAY:
    case CINE_EVENT_GESTURE:
    case CINE_EVENT_ANIMATE: return "clip " + or_dash(as.clip.name);
    case CINE_EVENT_FACE: return "face " + or_dash(event.who.id);
    case CINE_EVENT_ACT: return "act " + or_dash(event.who.id);
    case CINE_EVENT_SAY: return "say " + or_dash(as.line.text);
    case CINE_EVENT_LINE: return "line " + or_dash(as.line.text);
    case CINE_EVENT_BLIP: return fmt::format("blip {} {}", as.blip.shown, as.blip.pitch);
    case CINE_EVENT_LINE_COMPLETE: return "complete";
    case CINE_EVENT_CHOICE: return "choice";
    case CINE_EVENT_CHOSEN: return "chose " + or_dash(as.chosen.text);
    case CINE_EVENT_SHOT: return "shot " + or_dash(event.name);
    case CINE_EVENT_FADE: return "fade";
    case CINE_EVENT_BARS: return "bars";
    case CINE_EVENT_SHAKE: return "shake";
    case CINE_EVENT_WAIT: return "wait";
    case CINE_EVENT_PAUSE: return "pause";
    case CINE_EVENT_SOUND: return "sound " + or_dash(as.sound.name);
    case CINE_EVENT_MUSIC: return "music " + or_dash(as.named.name);
    case CINE_EVENT_PARTICLE: return "particle " + or_dash(as.particle.type);
    case CINE_EVENT_VFX: return "vfx " + or_dash(as.named.name);
    case CINE_EVENT_PREPARE: return "prepare";
    case CINE_EVENT_UNPREPARE: return "unprepare";
    case CINE_EVENT_CAMERA: return "camera " + or_dash(as.camera.vcam);
    case CINE_EVENT_SCRIPT: return "script " + or_dash(as.named.name);
    case CINE_EVENT_SIGNAL: return "event " + or_dash(as.named.name);
    case CINE_EVENT_FLAG:
    case CINE_EVENT_ADD: return fmt::format("{}={}", as.flag.name, as.flag.value);
    case CINE_EVENT_GO: return "go " + or_dash(as.go.scene);
    default: return story_summary_of(event);
  }
}

std::string place_of(const cine_event& event) {
  switch (event.kind) {
    case CINE_EVENT_WALK: return to_text(event.as.walk.position);
    case CINE_EVENT_FACE:
    case CINE_EVENT_PREPARE: return to_text(event.as.place.position);
    case CINE_EVENT_SOUND: return to_text(event.as.sound.position);
    default: return "";
  }
}

std::string frame_to_text(const cine_frame& frame) {
  std::string words =
      fmt::format("time {} cue {} fade {} bars {} shake {} music {}", frame.time, frame.cue_time,
                  frame.fade, frame.bars, to_text(frame.shake), or_dash(frame.music));
  if (frame.has_camera) {
    const cine_camera& camera = frame.camera;
    words += fmt::format(" camera {} {}", to_text(camera.position, camera.rotation), camera.fov);
  }
  if (frame.has_line) words += " line " + std::string(frame.line.text, frame.line.shown_bytes);
  if (frame.has_prepared) words += " prepared " + to_text(frame.prepared);
  return words;
}

}  // namespace

std::string spelled(const cine_value& value) {
  if (value.kind == CINE_VALUE_BOOL) return value.number != 0 ? "true" : "false";
  if (value.kind == CINE_VALUE_NUMBER) return fmt::format("{}", value.number);
  return "'" + or_dash(value.text) + "'";
}

std::string brief(const cine_event& event) {
  return fmt::format("{:g} {}", cine_to_seconds(event.time), summary_of(event));
}

std::string in_full(const cine_event& event) {
  return fmt::format("{} {} node {} cue {} who {} limit {} {}", event.time, summary_of(event),
                     event.node, event.index, or_dash(event.who.id), event.limit, place_of(event));
}

std::string describe_output(const cine_player* player) {
  auto frame = sized<cine_frame>();
  cine_player_frame(player, &frame);
  std::string words = fmt::format("state {} {}", cine_player_state(player), frame_to_text(frame));
  auto orders = sized<cine_orders>();
  for (uint32_t member = 0; cine_player_orders(player, member, &orders) == CINE_OK; ++member) {
    cine_transform stance;
    if (cine_player_actor(player, member, &stance)) {
      words += " actor " + to_text(stance.position, stance.rotation);
    }
    if (orders.token != 0) words += " walks to " + to_text(orders.walk.position);
    if (orders.faces) words += " faces " + to_text(orders.facing);
  }
  auto task = sized<cine_event>();
  for (uint32_t index = 0; cine_player_task(player, index, &task); ++index) {
    words += " task " + in_full(task);
  }
  return words;
}

}  // namespace cine::test
