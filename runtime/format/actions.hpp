#pragma once

#include "runtime/format/blend.hpp"
#include "runtime/format/cast.hpp"
#include "runtime/format/expressions.hpp"

// The actions that a cue can carry. Every source format is read into these structs, which the
// compiler shares with the runtime.

namespace cine::wire {

/// A full-body animation.
struct PlayClip {
  static constexpr std::string_view kName = "play";

  MemberId who;
  Name clip;
  bool holds = false;
  double rate = 1;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("who", who);
    visit("clip", clip);
    visit("holds", holds);
    visit("rate", rate, Limit::Positive);
  }
};

/// An upper-body animation.
struct Gesture {
  static constexpr std::string_view kName = "gesture";

  MemberId who;
  Name clip;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("who", who);
    visit("clip", clip);
  }
};

/// Sends a member to a target. It is a task, and replaces the member's earlier walk.
struct Walk {
  static constexpr std::string_view kName = "walk";

  MemberId who;
  Target to;
  Name gear;
  Time limit = 0;
  double radius = 0;
  double pace = 1;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("who", who);
    visit("to", to);
    visit("gear", gear, Limit::Optional);
    visit("limit", limit);
    visit("radius", radius, Limit::NotNegative);
    visit("pace", pace, Limit::Positive);
  }
};

/// Sets what a member faces while it is not walking. With no target, the member is free again.
struct Face {
  static constexpr std::string_view kName = "face";

  MemberId who;
  Target to;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("who", who);
    visit("to", to, Limit::Optional);
  }
};

/// Shows a line for a fixed time, in place of any earlier such line.
struct Say {
  static constexpr std::string_view kName = "say";

  MemberId who;
  TextId text;
  Time lasts = 0;
  Name voice;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("who", who);
    visit("text", text);
    visit("for", lasts);
    visit("voice", voice, Limit::Optional);
  }
};

/// Holds the cue clock until a member's walk or a custom cue is over. With neither, it waits for
/// the timed line.
struct Wait {
  static constexpr std::string_view kName = "wait";

  MemberId who;
  CustomKindId on;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("who", who, Limit::Optional);
    visit("on", on, Limit::Optional);
  }
};

/// A cut, or a dolly from wherever the camera is. With `follows`, `pos` is an offset from its feet.
struct Shot {
  static constexpr std::string_view kName = "shot";

  Target pos;
  Target look;
  double fov_degrees = 60;
  double head = 0;
  Time over = 0;
  MemberId follows;
  bool body_frame = false;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("pos", pos);
    visit("look", look);
    visit("fov", fov_degrees, Limit::Lens);
    visit("head", head);
    visit("over", over);
    visit("follows", follows, Limit::Optional);
    visit("body_frame", body_frame);
  }
};

struct Fade {
  static constexpr std::string_view kName = "fade";

  double to = 0;
  Time over = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("to", to, Limit::Unit);
    visit("over", over);
  }
};

struct Bars {
  static constexpr std::string_view kName = "bars";

  bool on = false;
  Time over = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("on", on);
    visit("over", over);
  }
};

struct Shake {
  static constexpr std::string_view kName = "shake";

  double amp = 0;
  Time over = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("amp", amp, Limit::NotNegative);
    visit("over", over);
  }
};

/// A sound that is attached to `who` or fixed at `where`. With neither, it has no position.
struct Sound {
  static constexpr std::string_view kName = "sound";

  Name cue;
  MemberId who;
  Target where;
  double volume = 1;
  double pitch = 1;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("cue", cue);
    visit("who", who, Limit::Optional);
    visit("where", where, Limit::Optional);
    visit("volume", volume, Limit::NotNegative);
    visit("pitch", pitch, Limit::NotNegative);
  }
};

/// Changes the music. An empty name means silence.
struct Music {
  static constexpr std::string_view kName = "music";

  Name name;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("name", name);
  }
};

struct Prepare {
  static constexpr std::string_view kName = "prepare";

  Target where;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("where", where);
  }
};

/// A cue that the game defines. With a limit it is a task, which replaces the last of its kind.
struct Custom {
  static constexpr std::string_view kName = "custom";

  CustomKindId kind;
  MemberId who;
  Values values;
  Time limit = kNoTime;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("kind", kind);
    visit("who", who, Limit::Optional);
    visit("values", values);
    visit("limit", limit, Limit::Optional);
  }
};

/// The change of scene that follows a cue sheet's last cue.
struct Go {
  static constexpr std::string_view kName = "go";

  Name scene;
  Values arrive;
  Values kinds;  ///< The kinds of entity that move to the new scene.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("scene", scene);
    visit("arrive", arrive);
    visit("kinds", kinds);
  }
};

struct Particle {
  static constexpr std::string_view kName = "particle";

  Name type;
  std::uint32_t count = 1;
  Vec3 offset{0};
  double speed = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("type", type);
    visit("count", count);
    visit("offset", offset);
    visit("speed", speed);
  }
};

/// What an actor does or changes on one key.
struct Act {
  static constexpr std::string_view kName = "actor";

  MemberId who;
  Name pose;
  Name action;
  Name item_usage;
  Values equipment;
  bool turns_head = false;
  double head_yaw = 0;
  bool tilts_head = false;
  double head_pitch = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("who", who);
    visit("pose", pose, Limit::Optional);
    visit("action", action, Limit::Optional);
    visit("item_usage", item_usage, Limit::Optional);
    visit("equipment", equipment);
    visit("turns_head", turns_head);
    visit("head_yaw", head_yaw);
    visit("tilts_head", tilts_head);
    visit("head_pitch", head_pitch);
  }
};

struct Script {
  static constexpr std::string_view kName = "script";

  Name function;
  Name arg;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("fn_name", function);
    visit("arg", arg);
  }
};

enum class CameraOp : std::uint8_t { Activate, BlendTo, PlayTrack, Release, Cover };

constexpr auto words(CameraOp /*type*/) {
  return spellings("activate", "blend_to", "play_track", "release", "cover");
}

enum class CoverShot : std::uint8_t { Speaker, Listener, Side };

constexpr auto words(CoverShot /*type*/) {
  return spellings("speaker", "listener", "side");
}

/// An order for the camera director.
struct Camera {
  static constexpr std::string_view kName = "camera";

  CameraOp op = CameraOp::Activate;
  Name vcam;
  Blend blend;
  Name track;
  CoverShot shot = CoverShot::Speaker;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("op", op);
    visit("vcam", vcam, Limit::Optional);
    visit("blend", blend);
    visit("track", track, Limit::Optional);
    visit("shot", shot);
  }
};

struct Vfx {
  static constexpr std::string_view kName = "vfx";

  Name effect;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("effect", effect);
  }
};

struct SetFlag {
  static constexpr std::string_view kName = "flag";

  FlagId flag;
  std::int32_t value = 0;
  bool boolean = false;  ///< Written as `true` or `false`, and so shown in traces.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("key", flag);
    visit("value", value);
    visit("boolean", boolean);
  }
};

/// Adds to a flag, saturating at the ends of the 32-bit range.
struct AddToFlag {
  static constexpr std::string_view kName = "add";

  FlagId flag;
  std::int32_t by = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("key", flag);
    visit("by", by);
  }
};

/// Delays what follows on the clock that fired it.
struct Pause {
  static constexpr std::string_view kName = "pause";

  Time secs = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("secs", secs);
  }
};

/// A task that holds the clock that fired it. Its answer may set the flags named in `sets`.
struct Await {
  static constexpr std::string_view kName = "await";

  Name name;
  Time limit = 0;
  Values sets;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("name", name);
    visit("limit", limit);
    visit("sets", sets);
  }
};

struct Animate {
  static constexpr std::string_view kName = "animate";

  MemberId who;
  Name clip;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("who", who);
    visit("clip", clip);
  }
};

/// An event of the game's own.
struct Signal {
  static constexpr std::string_view kName = "event";

  Name name;
  Name arg;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("name", name);
    visit("arg", arg, Limit::Optional);
  }
};

/// A task that holds a conversation while two of its speakers take their places.
struct Staging {
  static constexpr std::string_view kName = "staging";

  MemberId first;
  MemberId second;
  Time limit = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("first", first);
    visit("second", second);
    visit("limit", limit);
  }
};

/// The action that an assignment was written as, which decides the event that it raises.
enum class AssignForm : std::uint8_t { SetAction, FlagAction, AddAction };

constexpr auto words(AssignForm /*type*/) {
  return spellings("set", "flag", "add");
}

/// Gives the value of an expression to a variable, or else to a flag.
struct Assign {
  static constexpr std::string_view kName = "set";
  static constexpr Features kRequires = kExpressionsFeature;

  VariableId variable;
  FlagId flag;
  ExpressionId value;
  AssignForm form = AssignForm::SetAction;
  std::int32_t by = 0;  ///< What an `Add` adds, for its event.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("variable", variable, Limit::Optional);
    visit("flag", flag, Limit::Optional);
    visit("value", value);
    visit("form", form);
    visit("by", by);
  }
};

/// Plays another asset of the pack to its end. All of the node that fires it stands still
/// meanwhile.
struct PlayAsset {
  static constexpr std::string_view kName = "play_asset";
  static constexpr Features kRequires = kCallsFeature;

  Name asset;
  Name entry;  ///< None for `start`.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("asset", asset);
    visit("entry", entry, Limit::Optional);
  }
};

/// A line of words for the game. With a limit, it is a task that holds the clock that fired it.
struct Command {
  static constexpr std::string_view kName = "command";
  static constexpr Features kRequires = kCommandsFeature;

  Name text;           ///< As it is written.
  ExpressionId built;  ///< If it has values, the text with those put in.
  Time limit = kNoTime;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("text", text);
    visit("built", built, Limit::Optional);
    visit("limit", limit, Limit::Optional);
  }
};

/// An action's index in this list is its number in a file. A new one goes at the end, and declares
/// the feature that it requires: see `required_features`.
using Actions =
    RecordList<PlayClip, Gesture, Walk, Face, Say, Wait, Shot, Fade, Bars, Shake, Sound, Music,
               Prepare, Custom, Go, Particle, Act, Script, Camera, Vfx, SetFlag, AddToFlag, Pause,
               Await, Animate, Signal, Staging, Assign, PlayAsset, Command>;

}  // namespace cine::wire
