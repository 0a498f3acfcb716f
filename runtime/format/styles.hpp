#pragma once

#include "runtime/format/channels.hpp"
#include "runtime/format/features.hpp"

// What a shot, a blend or a channel has beyond its record of format 1. An asset that uses none of
// it has none of these rows.

namespace cine::wire {

/// The most points that a dolly may pass on its way.
inline constexpr std::uint32_t kMaxVia = 16;

/// For a shot, or for an order that blends to a camera. The rows are in the order of their cues.
struct CueStyle {
  static constexpr Section kSection = Section::CueStyles;
  static constexpr Features kRequires = kStylesFeature;

  CueId cue;
  bool is_level = false;  ///< The horizon does not tilt on the way.
  Easing easing = Easing::InOut;
  double roll_degrees = 0;
  Values via;  ///< Targets.

  bool is_plain() const {
    return !is_level && easing == Easing::InOut && roll_degrees == 0 && via.count == 0;
  }

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("cue", cue);
    visit("level", is_level);
    visit("ease", easing);
    visit("roll", roll_degrees);
    visit("via", via);
  }
};

/// Makes the blends into a view level; or with no view, all of a rig's.
struct LevelBlend {
  static constexpr Section kSection = Section::LevelBlends;
  static constexpr Features kRequires = kStylesFeature;

  ViewId view;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("view", view, Limit::Optional);
  }
};

/// One row, in a scene that does not have twenty ticks a second.
struct Rate {
  static constexpr Section kSection = Section::Rate;
  static constexpr Features kRequires = kStylesFeature;

  Time tick = kTick;  ///< At most a second.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("tick", tick);
  }
};

/// The rows are in the order of their channels.
struct ChannelStyle {
  static constexpr Section kSection = Section::ChannelStyles;
  static constexpr Features kRequires = kStylesFeature;

  ChannelId channel;
  bool is_smooth = false;
  double look_height = 0;       ///< How far above its target actor's feet it looks.
  Range<Section::Rolls> rolls;  ///< One for each key, or none.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("channel", channel);
    visit("smooth", is_smooth);
    visit("look_height", look_height);
    visit("rolls", rolls);
  }
};

struct Roll {
  static constexpr Section kSection = Section::Rolls;
  static constexpr Features kRequires = kStylesFeature;
  static constexpr double kStepsPerDegree = 100;

  std::int16_t steps = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("steps", steps);
  }
};

}  // namespace cine::wire
