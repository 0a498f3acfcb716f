#include "cli/play/trace.hpp"

#include "runtime/director/state.hpp"

namespace cine::cli {
namespace {

void write_target(Json& json, const cine_target& target) {
  if (target.kind == CINE_TARGET_ON_GROUND) {
    json.numbers({target.point.x, target.point.z});
  } else if (target.kind == CINE_TARGET_ABOVE_GROUND) {
    json.point(target.point);
  } else {
    json.text_or_null(target.name);
  }
}

void write_value(Json& json, const cine_value& value) {
  switch (value.kind) {
    case CINE_VALUE_BOOL: json.flag(value.number != 0); break;
    case CINE_VALUE_NUMBER: json.number(value.number); break;
    case CINE_VALUE_TARGET: write_target(json, value.target); break;
    default: json.text_or_null(value.text);
  }
}

template <class Enum>
std::string_view word_of(std::int32_t value) {
  return wire::words(Enum{})[static_cast<std::size_t>(value)];
}

class EventWriter {
 public:
  EventWriter(const Session& session, const cine_event& event, Json& json)
      : session_(session), event_(event), as_(event.as), json_(json) {}

  void run() {
    if (event_.kind == CINE_EVENT_TRACK_ENDED) return text("vcam", as_.named.name);
    if (session_.kind() == CINE_ASSET_DIALOGUE) json_.key("node").node_id(event_.node);
    if (session_.kind() == CINE_ASSET_CUES && event_.index != CINE_NONE)
      json_.key("index").number(event_.index);
    if (session_.kind() == CINE_ASSET_SCENE) text("track", event_.name);
    write_cast_fields();
    write_word_fields();
    write_picture_fields();
    write_game_fields();
  }

 private:
  /// Left out if it is null.
  void text(std::string_view name, const char* value) {
    if (value != nullptr) json_.key(name).text(value);
  }

  void target(std::string_view name, const cine_target& value) {
    write_target(json_.key(name), value);
  }

  void list(std::string_view name, cine_values values) {
    json_.key(name).begin_list();
    for (const cine_value& value : values_of(session_.asset(), values)) write_value(json_, value);
    json_.end_list();
  }

  /// Each value under its own name; neighbours that share one are a list.
  void named_values(cine_values values) {
    const std::vector<cine_value> all = values_of(session_.asset(), values);
    for (std::uint32_t first = 0, end = 0; first < all.size(); first = end) {
      while (end < all.size() && all[end].name == all[first].name) ++end;
      std::string name = all[first].name != nullptr ? all[first].name : "";
      if (name == "time" || name == "event" || name == "index") name += '_';  // The trace's own.
      end - first > 1 ? list(name, {values.first + first, end - first})
                      : write_value(json_.key(name), all[first]);
    }
  }

  void write_cast_fields() {
    switch (event_.kind) {
      case CINE_EVENT_PLAY:
      case CINE_EVENT_GESTURE:
      case CINE_EVENT_ANIMATE:
        text("who", event_.who.id);
        text("clip", as_.clip.name);
        if (event_.kind == CINE_EVENT_PLAY)
          json_.key("holds").flag(as_.clip.holds).key("rate").number(as_.clip.rate);
        break;
      case CINE_EVENT_WALK:
        text("who", event_.who.id);
        target("to", as_.walk.to);
        json_.key("gear").text_or_null(as_.walk.gear).key("limit").seconds(event_.limit);
        break;
      case CINE_EVENT_FACE:
        text("who", event_.who.id);
        target("to", as_.place.target);
        break;
      case CINE_EVENT_WAIT:
        text("on", as_.wait.on);
        if (as_.wait.on == nullptr) text("who", event_.who.id != nullptr ? event_.who.id : "line");
        break;
      case CINE_EVENT_STAGING:
        json_.key("who").begin_list().text(event_.who.id).text(as_.staging.partner.id).end_list();
        json_.key("limit").seconds(event_.limit);
        break;
      case CINE_EVENT_ACT: write_act(); break;
      default: break;
    }
  }

  void write_act() {
    text("actor", event_.who.id);
    text("pose", as_.act.pose);
    text("action", as_.act.action);
    text("item_usage", as_.act.item_usage);
    if (as_.act.equipment.count > 0) {
      json_.key("equipment").begin_object();
      named_values(as_.act.equipment);
      json_.end_object();
    }
    if (as_.act.turns_head) json_.key("head_yaw").number(as_.act.head_yaw);
    if (as_.act.tilts_head) json_.key("head_pitch").number(as_.act.head_pitch);
  }

  void write_word_fields() {
    switch (event_.kind) {
      case CINE_EVENT_SAY:
        json_.key("who")
            .text(event_.who.id)
            .key("text")
            .text(as_.line.text)
            .key("for")
            .seconds(as_.line.lasts);
        text("voice", as_.line.audio);
        text("key", as_.line.key);
        break;
      case CINE_EVENT_LINE:
        json_.key("speaker").text_or_null(as_.line.name).key("text").text(as_.line.text);
        text("audio", as_.line.audio);
        text("key", as_.line.key);
        break;
      case CINE_EVENT_BLIP:
        json_.key("shown").number(as_.blip.shown).key("voice").text_or_null(as_.blip.voice);
        json_.key("pitch").number(as_.blip.pitch);
        break;
      case CINE_EVENT_CHOICE: write_choice(); break;
      case CINE_EVENT_CHOSEN:
        json_.key("option").number(as_.chosen.option).key("text").text(as_.chosen.text);
        text("key", as_.chosen.key);
        break;
      case CINE_EVENT_PAUSE: json_.key("secs").seconds(as_.ramp.over); break;
      default: break;
    }
  }

  void write_choice() {
    json_.key("prompt").text_or_null(as_.choice.prompt);
    text("key", as_.choice.key);
    json_.key("options").begin_list();
    const std::vector<cine_option> options = session_.player().options();
    for (std::uint32_t index = 0; index < options.size(); ++index) {
      if (!options[index].offered) continue;
      json_.begin_object().key("option").number(index).key("text").text(options[index].text);
      json_.key("key").text(options[index].key).end_object();
    }
    json_.end_list();
  }

  void write_picture_fields() {
    switch (event_.kind) {
      case CINE_EVENT_SHOT: write_shot(); break;
      case CINE_EVENT_FADE:
        json_.key("to").number(as_.ramp.to).key("over").seconds(as_.ramp.over);
        break;
      case CINE_EVENT_BARS:
        json_.key("on").flag(as_.ramp.to != 0).key("over").seconds(as_.ramp.over);
        break;
      case CINE_EVENT_SHAKE:
        json_.key("amp").number(as_.ramp.to).key("over").seconds(as_.ramp.over);
        break;
      case CINE_EVENT_CAMERA: write_camera_order(); break;
      case CINE_EVENT_VFX: text("effect", as_.named.name); break;
      case CINE_EVENT_PARTICLE:
        json_.key("type").text(as_.particle.type).key("count").number(as_.particle.count);
        json_.key("offset").point(as_.particle.offset).key("speed").number(as_.particle.speed);
        break;
      default: break;
    }
  }

  void write_shot() {
    const cine_shot& shot = as_.shot;
    json_.key("name").text(event_.name != nullptr ? event_.name : "");
    target("pos", shot.pos);
    target("look", shot.look);
    json_.key("fov").number(shot.fov).key("over").seconds(shot.over);
    auto followed = sized<cine_member_info>();
    if (cine_asset_member(session_.asset(), shot.follows, &followed) != CINE_OK) return;
    json_.key("follows").text(followed.id).key("frame").text(shot.body_frame ? "body" : "world");
  }

  void write_camera_order() {
    const cine_camera_order& order = as_.camera;
    json_.key("op").text(word_of<wire::CameraOp>(order.op));
    text("vcam", order.vcam);
    text("track", order.track);
    if (order.blend.curve != CINE_CURVE_UNSET)
      json_.key("blend").text(word_of<wire::Curve>(order.blend.curve));
    if (order.blend.time != CINE_NO_TIME) json_.key("secs").seconds(order.blend.time);
    if (order.op != CINE_CAMERA_COVER) return;
    json_.key("shot").text(word_of<wire::CoverShot>(order.shot));
    json_.key("speaker")
        .text_or_null(order.speaker.id)
        .key("listener")
        .text_or_null(order.listener.id);
  }

  void write_sound() {
    if (session_.kind() == CINE_ASSET_SCENE) {
      json_.key("name")
          .text(as_.sound.name)
          .key("volume")
          .number(as_.sound.volume)
          .key("pitch")
          .number(as_.sound.pitch);
      return;
    }
    text("cue", as_.sound.name);
    text("who", event_.who.id);
    if (as_.sound.where.kind != CINE_TARGET_NONE) target("where", as_.sound.where);
  }

  void write_flag() {
    text("key", as_.flag.name);
    if (event_.kind == CINE_EVENT_ADD) json_.key("by").number(as_.flag.by);
    as_.flag.boolean ? json_.key("value").flag(as_.flag.value != 0)
                     : json_.key("value").number(as_.flag.value);
  }

  void write_game_fields() {
    switch (event_.kind) {
      case CINE_EVENT_END:
        if (as_.end.reason == CINE_END_STUCK) json_.key("stuck").flag(true);
        break;
      case CINE_EVENT_SOUND: write_sound(); break;
      case CINE_EVENT_PREPARE: target("where", as_.place.target); break;
      case CINE_EVENT_CUSTOM: named_values(as_.custom.fields); break;
      case CINE_EVENT_FLAG:
      case CINE_EVENT_ADD: write_flag(); break;
      case CINE_EVENT_MUSIC:
      case CINE_EVENT_SIGNAL:
      case CINE_EVENT_SCRIPT:
        text(event_.kind == CINE_EVENT_SCRIPT ? "fn_name" : "name", as_.named.name);
        text("arg", as_.named.arg);
        break;
      case CINE_EVENT_AWAIT:
        json_.key("name").text(as_.awaited.name).key("limit").seconds(event_.limit);
        list("sets", as_.awaited.sets);
        break;
      case CINE_EVENT_GO:
        text("go", as_.named.name);
        list("arrive", as_.named.values);
        break;
      default: break;
    }
  }

  const Session& session_;
  const cine_event& event_;
  const decltype(cine_event::as)& as_;
  Json& json_;
};

void write_director(const cine_director* director, Json& json) {
  auto stats = sized<cine_director_stats>();
  cine_director_describe(director, &stats);
  json.key("view").text_or_null(stats.view).key("blend").number(stats.blend);
  json.key("in_sequence")
      .flag(stats.in_sequence)
      .key("point_of_interest")
      .text_or_null(stats.point_of_interest);
  json.key("requests").begin_list();
  auto request = sized<cine_request>();
  std::uint32_t id = 0;
  for (std::uint32_t index = 0; cine_director_request_at(director, index, &request, &id); ++index) {
    json.begin_object()
        .key("id")
        .number(id)
        .key("view")
        .text(request.view)
        .key("priority")
        .number(request.priority);
    json.key("source").text(words(direct::Source{})[static_cast<std::size_t>(request.source)]);
    json.key("wins").flag(stats.view != nullptr && id == stats.request).end_object();
  }
  json.end_list().key("modifiers").begin_list();
  auto modifier = sized<cine_modifier_info>();
  for (std::uint32_t index = 0; cine_director_modifier_at(director, index, &modifier); ++index) {
    json.begin_object().key("type").text(modifier.type).key("name").text_or_null(modifier.name);
    json.key("view").text_or_null(modifier.view).key("enabled").flag(modifier.enabled);
    json.key("weight").number(modifier.weight).key("share").number(modifier.share).end_object();
  }
  json.end_list();
}

void write_placement(Json& json, const cine_vec3& position, const cine_quat& rotation) {
  json.key("position")
      .point(position)
      .key("rotation")
      .numbers({rotation.x, rotation.y, rotation.z, rotation.w});
}

}  // namespace

std::string_view trace_name(const cine_event& event) {
  static const std::map<cine_event_kind, std::string_view> names{
      {CINE_EVENT_END, "end"},
      {CINE_EVENT_WALK, "walk"},
      {CINE_EVENT_AWAIT, "await"},
      {CINE_EVENT_STAGING, "staging"},
      {CINE_EVENT_PLAY, "play"},
      {CINE_EVENT_GESTURE, "gesture"},
      {CINE_EVENT_ANIMATE, "animate"},
      {CINE_EVENT_FACE, "face"},
      {CINE_EVENT_ACT, "actor"},
      {CINE_EVENT_SAY, "say"},
      {CINE_EVENT_LINE, "line"},
      {CINE_EVENT_BLIP, "blip"},
      {CINE_EVENT_CHOICE, "choice"},
      {CINE_EVENT_CHOSEN, "chosen"},
      {CINE_EVENT_SHOT, "shot"},
      {CINE_EVENT_FADE, "fade"},
      {CINE_EVENT_BARS, "bars"},
      {CINE_EVENT_SHAKE, "shake"},
      {CINE_EVENT_WAIT, "wait"},
      {CINE_EVENT_PAUSE, "pause"},
      {CINE_EVENT_SOUND, "sound"},
      {CINE_EVENT_MUSIC, "music"},
      {CINE_EVENT_PARTICLE, "particle"},
      {CINE_EVENT_VFX, "vfx"},
      {CINE_EVENT_PREPARE, "prepare"},
      {CINE_EVENT_CAMERA, "camera"},
      {CINE_EVENT_SCRIPT, "script"},
      {CINE_EVENT_SIGNAL, "event"},
      {CINE_EVENT_FLAG, "flag"},
      {CINE_EVENT_ADD, "add"},
      {CINE_EVENT_GO, "go"},
      {CINE_EVENT_TRACK_ENDED, "track_end"}};
  if (event.kind == CINE_EVENT_CUSTOM) return event.as.custom.kind;
  const auto found = names.find(event.kind);
  return found != names.end() ? found->second : "";
}

void write_event_fields(const Session& session, const cine_event& event, Json& json) {
  EventWriter(session, event, json).run();
}

const char* speaker_label(const Session& session, const cine_line& line) {
  return session.kind() == CINE_ASSET_CUES ? line.speaker.id : line.name;
}

void write_frame_fields(const Session& session, Json& json) {
  const cine_frame frame = session.player().frame();
  json.key("camera");
  if (const std::optional<cine_camera> camera = session.camera(frame)) {
    write_placement(json.begin_object(), camera->position, camera->rotation);
    json.key("fov").number(camera->fov).end_object();
  } else {
    json.null();
  }
  json.key("fade").number(frame.fade).key("bars").number(frame.bars).key("line");
  if (frame.has_line) {
    json.begin_object().key("speaker").text_or_null(speaker_label(session, frame.line));
    json.key("text").text(frame.line.text).key("shown").number(frame.line.shown).end_object();
  } else {
    json.null();
  }
  json.key("actors").begin_object();
  auto member = sized<cine_member_info>();
  for (std::uint32_t index = 0; cine_asset_member(session.asset(), index, &member) == CINE_OK;
       ++index) {
    const std::optional<cine_transform> stance = session.stance(index);
    if (!stance) continue;
    write_placement(json.key(member.id).begin_object(), stance->position, stance->rotation);
    json.end_object();
  }
  json.end_object();
  if (session.director() == nullptr) return;
  write_director(session.director(), json.key("director").begin_object());
  json.end_object();
}

}  // namespace cine::cli
