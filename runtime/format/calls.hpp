#pragma once

#include "runtime/format/features.hpp"

// What an asset records of the assets that it plays, and for those that play it.

namespace cine::wire {

/// How many assets may be playing inside the one that the game started.
inline constexpr std::uint32_t kMaxCallDepth = 8;

/// An asset of the same pack that this one plays, directly or through others.
struct Callee {
  static constexpr Section kSection = Section::Callees;
  static constexpr Features kRequires = kCallsFeature;

  Name id;
  std::uint8_t depth = 1;  ///< The most calls that it takes to get there.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("id", id);
    visit("depth", depth);
  }
};

/// The bounds of a play from one entry. An asset with several entries has a row for each, in order.
struct EntryBounds {
  static constexpr Section kSection = Section::EntryBounds;
  static constexpr Features kRequires = 0;

  Time shortest = 0;
  Time longest = kNoTime;
  bool exact = true;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("shortest", shortest, Limit::Clock);
    visit("longest", longest, Limit::Clock);
    visit("exact", exact);
  }
};

}  // namespace cine::wire
