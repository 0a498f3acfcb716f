#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "cine/story.h"
#include "runtime/trace/short_number.hpp"

// Describes events with the field names of the source formats, for `cine play` and for scripts. It
// needs only the C API, and holds nothing that has a destructor.

namespace cine::trace {

/// Empty for an event that only concerns a host.
inline std::string_view event_name(const cine_event& event) {
  switch (event.kind) {
    case CINE_EVENT_END: return "end";
    case CINE_EVENT_WALK: return "walk";
    case CINE_EVENT_AWAIT: return "await";
    case CINE_EVENT_STAGING: return "staging";
    case CINE_EVENT_PLAY: return "play";
    case CINE_EVENT_GESTURE: return "gesture";
    case CINE_EVENT_ANIMATE: return "animate";
    case CINE_EVENT_FACE: return "face";
    case CINE_EVENT_ACT: return "actor";
    case CINE_EVENT_SAY: return "say";
    case CINE_EVENT_LINE: return "line";
    case CINE_EVENT_BLIP: return "blip";
    case CINE_EVENT_CHOICE:
    case CINE_EVENT_EMPTY_CHOICE: return "choice";
    case CINE_EVENT_CHOSEN: return "chosen";
    case CINE_EVENT_SHOT: return "shot";
    case CINE_EVENT_FADE: return "fade";
    case CINE_EVENT_BARS: return "bars";
    case CINE_EVENT_SHAKE: return "shake";
    case CINE_EVENT_WAIT: return "wait";
    case CINE_EVENT_PAUSE: return "pause";
    case CINE_EVENT_SOUND: return "sound";
    case CINE_EVENT_MUSIC: return "music";
    case CINE_EVENT_PARTICLE: return "particle";
    case CINE_EVENT_VFX: return "vfx";
    case CINE_EVENT_PREPARE: return "prepare";
    case CINE_EVENT_CAMERA: return "camera";
    case CINE_EVENT_SCRIPT: return "script";
    case CINE_EVENT_SIGNAL: return "event";
    case CINE_EVENT_FLAG: return event.as.flag.computed ? "set" : "flag";
    case CINE_EVENT_ADD: return "add";
    case CINE_EVENT_SET: return "set";
    case CINE_EVENT_CALL: return "call";
    case CINE_EVENT_COMMAND: return "command";
    case CINE_EVENT_GO: return "go";
    case CINE_EVENT_TRACK_ENDED: return "track_end";
    case CINE_EVENT_CUSTOM: return event.as.custom.kind;
    default: return "";
  }
}

/// Scripts count options from 1, and get a custom cue's fields in a table of their own.
enum class Audience : std::uint8_t { Trace, Script };

/// Writes an event's members, other than its time and its name, into a writer's open object.
template <class Writer>
class EventFields {
 public:
  /// `player` is null for an event of the director.
  EventFields(const cine_player* player, const cine_event& event, Writer& out, Audience audience)
      : player_(player),
        asset_(player != nullptr ? event.asset : nullptr),
        event_(event),
        as_(event.as),
        out_(out),
        audience_(audience) {
    cine_asset_info info{.size = sizeof info};
    cine_asset_describe(asset_, &info);
    kind_ = info.kind;
  }

  void write() {
    if (event_.kind == CINE_EVENT_TRACK_ENDED) return text("vcam", as_.named.name);
    if (event_.kind == CINE_EVENT_POINT_OF_INTEREST) {
      text("name", as_.named.name);
      return text("label", as_.named.arg);
    }
    if (kind_ == CINE_ASSET_DIALOGUE && event_.node[0] != '\0')
      out_.key("node").node_id(event_.node);
    if (kind_ == CINE_ASSET_CUES && event_.index != CINE_NONE)
      out_.key("index").number(event_.index);
    if (kind_ == CINE_ASSET_SCENE) text("track", event_.name);
    write_cast_fields();
    write_text_fields();
    write_visual_fields();
    write_game_fields();
  }

 private:
  /// Writes a text member, unless `value` is null.
  void text(std::string_view name, const char* value) {
    if (value != nullptr) out_.key(name).text(value);
  }

  void place(const cine_target& target) {
    if (target.kind == CINE_TARGET_ON_GROUND) {
      out_.numbers({target.point.x, target.point.z});
    } else if (target.kind == CINE_TARGET_ABOVE_GROUND) {
      out_.point(target.point);
    } else {
      out_.text_or_null(target.name);
    }
  }

  void target(std::string_view name, const cine_target& value) {
    out_.key(name);
    place(value);
  }

  cine_value value_at(cine_values values, std::uint32_t index) const {
    cine_value value{.size = sizeof value};
    cine_asset_value(asset_, values, index, &value);
    return value;
  }

  void write_value(const cine_value& value) {
    switch (value.kind) {
      case CINE_VALUE_BOOL: out_.flag(value.number != 0); break;
      case CINE_VALUE_NUMBER: out_.number(value.number); break;
      case CINE_VALUE_TARGET: place(value.target); break;
      default: out_.text_or_null(value.text);
    }
  }

  void list(std::string_view name, cine_values values) {
    out_.key(name).begin_list();
    for (std::uint32_t index = 0; index < values.count; ++index)
      write_value(value_at(values, index));
    out_.end_list();
  }

  /// Adds `_` to a custom field's name if it would hide one of a trace row's own members.
  std::string_view field_name(const char* written) const {
    const std::string_view name = written != nullptr ? written : "";
    if (audience_ == Audience::Script) return name;
    for (const std::string_view own : {"time_", "event_", "index_"}) {
      if (name.size() + 1 == own.size() && std::equal(name.begin(), name.end(), own.begin()))
        return own;
    }
    return name;
  }

  /// Writes each value under its own name. Consecutive values that share a name become a list.
  void named_values(cine_values values) {
    for (std::uint32_t first = 0, end = 0; first < values.count; first = end) {
      const cine_value value = value_at(values, first);
      while (end < values.count && value_at(values, end).name == value.name) ++end;
      if (end - first > 1) {
        list(field_name(value.name), {values.first + first, end - first});
      } else {
        out_.key(field_name(value.name));
        write_value(value);
      }
    }
  }

  void nested_values(std::string_view name, cine_values values) {
    out_.key(name).begin_object();
    named_values(values);
    out_.end_object();
  }

  void option(std::uint32_t index) {
    out_.key("option").number(index + (audience_ == Audience::Script ? 1 : 0));
  }

  void write_cast_fields() {
    switch (event_.kind) {
      case CINE_EVENT_PLAY:
      case CINE_EVENT_GESTURE:
      case CINE_EVENT_ANIMATE:
        text("who", event_.who.id);
        text("clip", as_.clip.name);
        if (event_.kind == CINE_EVENT_PLAY)
          out_.key("holds").flag(as_.clip.holds).key("rate").number(as_.clip.rate);
        break;
      case CINE_EVENT_WALK:
        text("who", event_.who.id);
        target("to", as_.walk.to);
        out_.key("gear").text_or_null(as_.walk.gear).key("limit").seconds(event_.limit);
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
        out_.key("who").begin_list().text(event_.who.id).text(as_.staging.partner.id).end_list();
        out_.key("limit").seconds(event_.limit);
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
    if (as_.act.equipment.count > 0) nested_values("equipment", as_.act.equipment);
    if (as_.act.turns_head) out_.key("head_yaw").number(as_.act.head_yaw);
    if (as_.act.tilts_head) out_.key("head_pitch").number(as_.act.head_pitch);
  }

  void write_text_fields() {
    switch (event_.kind) {
      case CINE_EVENT_SAY:
        out_.key("who")
            .text(event_.who.id)
            .key("text")
            .text(as_.line.text)
            .key("for")
            .seconds(as_.line.lasts);
        text("voice", as_.line.audio);
        text("key", as_.line.key);
        break;
      case CINE_EVENT_LINE:
        out_.key("speaker").text_or_null(as_.line.name).key("text").text(as_.line.text);
        text("audio", as_.line.audio);
        text("key", as_.line.key);
        write_markup(CINE_TEXT_MAIN);
        break;
      case CINE_EVENT_BLIP:
        out_.key("shown").number(as_.blip.shown).key("voice").text_or_null(as_.blip.voice);
        out_.key("pitch").number(as_.blip.pitch);
        break;
      case CINE_EVENT_CHOICE:
      case CINE_EVENT_EMPTY_CHOICE: write_choice(); break;
      case CINE_EVENT_CHOSEN:
        option(as_.chosen.option);
        text("text", as_.chosen.text);
        text("key", as_.chosen.key);
        break;
      case CINE_EVENT_PAUSE: out_.key("secs").seconds(as_.ramp.over); break;
      default: break;
    }
  }

  void write_choice() {
    out_.key("prompt").text_or_null(as_.choice.prompt);
    text("key", as_.choice.key);
    write_spans(CINE_TEXT_MAIN);
    write_options("options", true);
    write_options("closed", false);
  }

  void write_options(std::string_view name, bool offered) {
    out_.key(name).begin_list();
    cine_option each{.size = sizeof each};
    for (std::uint32_t index = 0; cine_player_option(player_, index, &each) == CINE_OK; ++index) {
      if (each.offered != offered) continue;
      out_.begin_object();
      option(index);
      out_.key("text").text(each.text).key("key").text(each.key);
      write_markup(static_cast<cine_text_id>(index));
      out_.end_object();
    }
    out_.end_list();
  }

  void write_markup(cine_text_id text) {
    cine_text_info info{.size = sizeof info};
    cine_player_text(player_, text, &info);
    list("tags", info.tags);
    write_spans(text);
  }

  void write_spans(cine_text_id text) {
    out_.key("spans").begin_list();
    cine_span span{.size = sizeof span};
    for (std::uint32_t index = 0; cine_player_span(player_, text, index, &span) == CINE_OK;
         ++index) {
      out_.begin_object().key("name").text(span.name).key("start").number(span.start);
      out_.key("length").number(span.length).key("properties").begin_object();
      for (std::uint32_t each = 0; each < span.properties.count; ++each) {
        const cine_value property = value_at(span.properties, each);
        out_.key(property.name != nullptr ? property.name : "");
        write_value(property);
      }
      out_.end_object().end_object();
    }
    out_.end_list();
  }

  void write_visual_fields() {
    switch (event_.kind) {
      case CINE_EVENT_SHOT: write_shot(); break;
      case CINE_EVENT_FADE:
        out_.key("to").number(as_.ramp.to).key("over").seconds(as_.ramp.over);
        break;
      case CINE_EVENT_BARS:
        out_.key("on").flag(as_.ramp.to != 0).key("over").seconds(as_.ramp.over);
        break;
      case CINE_EVENT_SHAKE:
        out_.key("amp").number(as_.ramp.to).key("over").seconds(as_.ramp.over);
        break;
      case CINE_EVENT_CAMERA: write_camera_order(); break;
      case CINE_EVENT_VFX: text("effect", as_.named.name); break;
      case CINE_EVENT_PARTICLE:
        out_.key("type").text(as_.particle.type).key("count").number(as_.particle.count);
        out_.key("offset").point(as_.particle.offset).key("speed").number(as_.particle.speed);
        break;
      default: break;
    }
  }

  void write_shot() {
    const cine_shot& shot = as_.shot;
    out_.key("name").text(event_.name != nullptr ? event_.name : "");
    target("pos", shot.pos);
    target("look", shot.look);
    out_.key("fov").number(shot.fov).key("over").seconds(shot.over);
    cine_member_info followed{.size = sizeof followed};
    if (cine_asset_member(asset_, shot.follows, &followed) != CINE_OK) return;
    out_.key("follows").text(followed.id).key("frame").text(shot.body_frame ? "body" : "world");
  }

  void write_camera_order() {
    static constexpr std::array kOps{"activate", "blend_to", "play_track", "release", "cover"};
    static constexpr std::array kCurves{"",         "cut",         "linear", "ease_in",
                                        "ease_out", "ease_in_out", "custom"};
    static constexpr std::array kShots{"speaker", "listener", "side"};
    const cine_camera_order& order = as_.camera;
    out_.key("op").text(kOps[order.op]);
    text("vcam", order.vcam);
    text("track", order.track);
    if (order.blend.curve != CINE_CURVE_UNSET) out_.key("blend").text(kCurves[order.blend.curve]);
    if (order.blend.time != CINE_NO_TIME) out_.key("secs").seconds(order.blend.time);
    if (order.op != CINE_CAMERA_COVER) return;
    out_.key("shot").text(kShots[order.shot]);
    out_.key("speaker")
        .text_or_null(order.speaker.id)
        .key("listener")
        .text_or_null(order.listener.id);
  }

  void write_sound() {
    if (kind_ == CINE_ASSET_SCENE) {
      out_.key("name")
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
    if (event_.kind == CINE_EVENT_ADD) out_.key("by").number(as_.flag.by);
    as_.flag.boolean ? out_.key("value").flag(as_.flag.value != 0)
                     : out_.key("value").number(as_.flag.value);
  }

  void write_call() {
    cine_asset_info callee{.size = sizeof callee};
    cine_asset_describe(as_.call.asset, &callee);
    text("asset", callee.id);
    text("entry", as_.call.entry);
  }

  void write_command() {
    std::array<char, CINE_MAX_COMMAND + 1> word{};
    const auto copy_word = [&](std::uint32_t index) {
      return cine_command_word(as_.command.text, index, word.data(), word.size()) == CINE_OK;
    };
    copy_word(0);
    out_.key("text").text(as_.command.text).key("name").text(word.data()).key("args").begin_list();
    for (std::uint32_t index = 1; copy_word(index); ++index) out_.text(word.data());
    out_.end_list();
    if (event_.token != 0) out_.key("limit").seconds(event_.limit);
  }

  void write_game_fields() {
    switch (event_.kind) {
      case CINE_EVENT_END:
        if (as_.end.reason == CINE_END_STUCK) out_.key("stuck").flag(true);
        break;
      case CINE_EVENT_SOUND: write_sound(); break;
      case CINE_EVENT_PREPARE: target("where", as_.place.target); break;
      case CINE_EVENT_CUSTOM:
        audience_ == Audience::Script ? nested_values("fields", as_.custom.fields)
                                      : named_values(as_.custom.fields);
        break;
      case CINE_EVENT_FLAG:
      case CINE_EVENT_ADD: write_flag(); break;
      case CINE_EVENT_SET:
        out_.key("key").text(as_.variable.name).key("value");
        write_value({.kind = as_.variable.kind,
                     .number = short_number(as_.variable.number),
                     .text = as_.variable.text});
        break;
      case CINE_EVENT_CALL: write_call(); break;
      case CINE_EVENT_COMMAND: write_command(); break;
      case CINE_EVENT_MUSIC:
      case CINE_EVENT_SIGNAL:
      case CINE_EVENT_SCRIPT:
        text(event_.kind == CINE_EVENT_SCRIPT ? "fn_name" : "name", as_.named.name);
        text("arg", as_.named.arg);
        break;
      case CINE_EVENT_AWAIT:
        out_.key("name").text(as_.awaited.name).key("limit").seconds(event_.limit);
        list("sets", as_.awaited.sets);
        break;
      case CINE_EVENT_GO:
        text("go", as_.go.scene);
        list("arrive", as_.go.arrive);
        list("kinds", as_.go.kinds);
        break;
      default: break;
    }
  }

  const cine_player* player_;
  const cine_asset* asset_;
  cine_asset_kind kind_ = 0;
  const cine_event& event_;
  const decltype(cine_event::as)& as_;
  Writer& out_;
  Audience audience_;
};

}  // namespace cine::trace
