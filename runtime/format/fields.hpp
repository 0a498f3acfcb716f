#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "runtime/math/keyframes.hpp"

// The kinds of field that baked records are made of.
//
// A record is a plain struct whose `fields` function lists its members, in stored order, to a
// visitor. That one list serves the reader, the writer, the verifier and `cine dump`. A released
// record never changes, and format_1.cpp holds it to that.

namespace cine::wire {

/// The tag of a section. The first four belong to the whole file and the rest to one asset each.
enum class Section : std::uint16_t {
  Names,
  Assets,
  TextBytes,
  Clusters,
  Members,
  Marks,
  Flags,
  CustomKinds,
  Entries,
  Nodes,
  Deliveries,
  Options,
  Onces,
  Tests,
  Cues,
  Actions,
  Values,
  Channels,
  Keys,
  WideKeys,
  Aims,
  Texts,
  Anchors,
  Route,
  Loop,
  Tracks,
  Points,
  Rig,
  Views,
  Modifiers,
  Volumes,
  Interests,
  Obstacles,
  Variables,
  Functions,
  Expressions,
  Guards,
  Picks,
  Workspace,
  Inserts,
  Spans,
  Markup,
  SpeakerNames,
  Callees,
  EntryBounds,
  Language,
  Translations,
  Recordings,
  LineSpeakers,
  CueStyles,
  LevelBlends,
  Rate,
  ChannelStyles,
  Rolls,
};

inline constexpr std::uint32_t kSharedSections = 4;

/// A set of bits, one for each addition to the format that an older runtime would misplay.
using Features = std::uint32_t;

/// A list of record types, for use at compile time.
template <class... Record>
struct RecordList {
  template <template <class...> class Holder>
  using Into = Holder<Record...>;

  /// Gives the length of the list for a type that is not in it.
  template <class Wanted>
  static constexpr std::size_t index_of() {
    constexpr std::array kMatches{std::is_same_v<Record, Wanted>...};
    return static_cast<std::size_t>(std::ranges::find(kMatches, true) - kMatches.begin());
  }
};

inline constexpr std::uint32_t kNone = UINT32_MAX;

/// The index of a row in one of the asset's sections, or none.
template <Section S>
struct Id {
  std::uint32_t index = kNone;

  constexpr explicit operator bool() const { return index != kNone; }
  constexpr auto operator<=>(const Id&) const = default;
};

/// A run of consecutive rows in one of the asset's sections.
template <Section S>
struct Range {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  struct Iterator {
    std::uint32_t index;

    constexpr Id<S> operator*() const { return {index}; }
    constexpr void operator++() { ++index; }
    constexpr bool operator==(const Iterator&) const = default;
  };

  constexpr Iterator begin() const { return {first}; }
  constexpr Iterator end() const { return {first + count}; }
  constexpr Id<S> operator[](std::uint32_t offset) const { return {first + offset}; }
};

using MemberId = Id<Section::Members>;
using MarkId = Id<Section::Marks>;
using FlagId = Id<Section::Flags>;
using CustomKindId = Id<Section::CustomKinds>;
using NodeId = Id<Section::Nodes>;
using OptionId = Id<Section::Options>;
using OnceId = Id<Section::Onces>;
using CueId = Id<Section::Cues>;
using ChannelId = Id<Section::Channels>;
using TextId = Id<Section::Texts>;
using Values = Range<Section::Values>;

/// A string of the name table, or none. In a file it is the string's offset; in the compiler, which
/// shares these records, it is the string's number.
struct Name {
  std::uint32_t at = 0;

  constexpr explicit operator bool() const { return at != 0; }
  constexpr auto operator<=>(const Name&) const = default;
};

/// What the verifier asks of a field. It cannot depend on the other fields.
enum class Limit : std::uint8_t {
  /// A name or id is present, a time is from 0 to `kMaxWritten`, and a number is within ±10^9.
  Usual,
  Optional,  ///< A name or id may be none, and a time may be `kNoTime`.
  Positive,
  NotNegative,
  Unit,    ///< From 0 to 1.
  Lens,    ///< Between 0 and 180 degrees, both excluded.
  Finite,  ///< Any number but infinity and NaN.
  Clock,   ///< A time that a clock can show, of either sign.
};

/// The spellings of an enumeration's values, in order. Every stored enumeration has an overload.
template <class... Word>
constexpr std::array<std::string_view, sizeof...(Word)> spellings(Word... words) {
  return {words...};
}

constexpr auto words(Easing /*type*/) {
  return spellings("linear", "ease_in", "ease_out", "ease_in_out", "step");
}

constexpr auto words(Facing /*type*/) {
  return spellings("keyed", "path", "target", "aim");
}

/// How one value of an enumeration is spelt.
template <class Enum>
constexpr std::string_view word_for(Enum value) {
  return words(value)[static_cast<std::size_t>(value)];
}

}  // namespace cine::wire
