#pragma once

#include "runtime/format/fields.hpp"

namespace cine::wire {

enum class Curve : std::uint8_t { Unset, Cut, Linear, EaseIn, EaseOut, EaseInOut, Custom };

constexpr auto words(Curve /*type*/) {
  return spellings("unset", "cut", "linear", "ease_in", "ease_out", "ease_in_out", "custom");
}

/// How one camera blends into another. An unset field falls back on the view's blend, and then on
/// the director's.
struct Blend {
  Curve curve = Curve::Unset;
  Time secs = kNoTime;
  /// The two inner control points of a custom curve, a cubic Bézier from (0, 0) to (1, 1).
  float x1 = 0;
  float y1 = 0;
  float x2 = 1;
  float y2 = 1;
  /// The horizon does not tilt on the way. A `CueStyle` or a `LevelBlend` stores this.
  bool is_level = false;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("curve", curve);
    visit("secs", secs, Limit::Optional);
    visit("x1", x1, Limit::Unit);
    visit("y1", y1, Limit::Unit);
    visit("x2", x2, Limit::Unit);
    visit("y2", y2, Limit::Unit);
  }
};

}  // namespace cine::wire
