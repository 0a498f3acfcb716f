#pragma once

#include "runtime/format/fields.hpp"

// Who and what an asset refers to: its cast, its marks, and the values that it hands to the game.

namespace cine::wire {

struct Color {
  float red = 1;
  float green = 1;
  float blue = 1;
  float alpha = 1;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("red", red, Limit::Unit);
    visit("green", green, Limit::Unit);
    visit("blue", blue, Limit::Unit);
    visit("alpha", alpha, Limit::Unit);
  }
};

/// A cue sheet's cast member, a scene's actor or a dialogue's speaker.
struct Member {
  static constexpr Section kSection = Section::Members;

  Name id;
  Name name;
  Name kind;
  /// Whether the game's entity must exist for a play to start. While it is gone, its cues are
  /// dropped.
  bool needed = false;
  /// Whether `position` and `heading` say where it starts.
  bool placed = false;
  Vec3 position{0};
  Heading heading;
  Range<Section::Channels> channels;  ///< In the order in which they begin.
  Name skin;
  Values equipment;
  Color color;
  Name portrait;
  Name voice;
  double lowest_pitch = 1;
  double highest_pitch = 1;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("id", id);
    visit("name", name);
    visit("kind", kind, Limit::Optional);
    visit("needed", needed);
    visit("placed", placed);
    visit("position", position);
    visit("yaw", heading.yaw);
    visit("pitch", heading.pitch);
    visit("channels", channels);
    visit("skin", skin, Limit::Optional);
    visit("equipment", equipment);
    visit("color", color);
    visit("portrait", portrait, Limit::Optional);
    visit("voice", voice, Limit::Optional);
    visit("lowest_pitch", lowest_pitch, Limit::Positive);
    visit("highest_pitch", highest_pitch, Limit::Positive);
  }
};

struct Mark {
  static constexpr Section kSection = Section::Marks;

  Name name;
  bool placed = false;  ///< False for one that the game places as it runs.
  Vec3 point{0};        ///< Its y is the height above the ground.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("name", name);
    visit("placed", placed);
    visit("point", point);
  }
};

enum class TargetKind : std::uint8_t { None, Member, Mark, OnGround, AboveGround };

constexpr auto words(TargetKind /*type*/) {
  return spellings("none", "member", "mark", "on_ground", "above_ground");
}

/// A place that a cue names. It is looked up afresh on every use.
struct Target {
  TargetKind kind = TargetKind::None;
  std::uint32_t index = kNone;  ///< The index of the member or the mark.
  Vec3 point{0};

  constexpr MemberId member() const { return {kind == TargetKind::Member ? index : kNone}; }

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("kind", kind);
    visit("index", index);
    visit("point", point);
  }
};

enum class ValueKind : std::uint8_t { Null, Bool, Number, Text, Target };

constexpr auto words(ValueKind /*type*/) {
  return spellings("null", "bool", "number", "text", "target");
}

/// Something that only the game understands: an argument, an item, or a custom cue's field.
struct Value {
  static constexpr Section kSection = Section::Values;

  Name name;
  ValueKind kind = ValueKind::Null;
  double number = 0;
  Name text;
  Target target;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("name", name, Limit::Optional);
    visit("kind", kind);
    visit("number", number, Limit::Finite);
    visit("text", text, Limit::Optional);
    visit("target", target, Limit::Optional);
  }
};

/// A row that is nothing but a name.
template <Section S>
struct Named {
  static constexpr Section kSection = S;

  Name name;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("name", name);
  }
};

using Flag = Named<Section::Flags>;
using CustomKind = Named<Section::CustomKinds>;

}  // namespace cine::wire
