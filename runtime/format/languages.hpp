#pragma once

#include "runtime/format/container.hpp"

// An asset in several languages. The asset's own sections are those of its first language. Each
// translation has a header of its own, and only the sections in which it differs.

namespace cine::wire {

/// The most languages that one asset may have. It keeps the time to verify a file linear.
inline constexpr std::uint32_t kMaxLanguages = 128;

/// An asset of a translated game has one row.
struct Language {
  static constexpr Section kSection = Section::Language;
  static constexpr Features kRequires = 0;

  Name code;
  bool is_source = false;  ///< The asset was written in it.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("code", code);
    visit("is_source", is_source);
  }
};

/// The row begins like an asset's, so its address is a handle like any other.
struct Translation {
  static constexpr Section kSection = Section::Translations;
  static constexpr Features kRequires = 0;

  Asset header;
  std::uint32_t asset_offset = 0;  ///< Where the row of the asset itself lies in the file.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("header", header);
    visit("asset_offset", asset_offset);
  }
};

/// Marks a delivery whose `audio` has been measured, so that its line raises no blips. The rows are
/// in the order of their deliveries.
struct Recording {
  static constexpr Section kSection = Section::Recordings;
  static constexpr Features kRequires = 0;

  Id<Section::Deliveries> delivery;
  Time length = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("delivery", delivery);
    visit("length", length);
  }
};

/// The name to show on one line, in place of its speaker's. The rows are in the order of nodes.
struct LineSpeaker {
  static constexpr Section kSection = Section::LineSpeakers;
  static constexpr Features kRequires = 0;

  NodeId node;
  TextId text;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("node", node);
    visit("text", text);
  }
};

/// The sections that a translation may replace. No other decides how much memory a player needs,
/// and it must have as many members, so a player can change its language in place.
inline constexpr auto kTranslatedSections = std::to_array(
    {Section::Members, Section::Nodes, Section::Deliveries, Section::Cues, Section::Actions,
     Section::Values, Section::Texts, Section::Anchors, Section::Route, Section::Loop,
     Section::Expressions, Section::Inserts, Section::Spans, Section::Markup, Section::SpeakerNames,
     Section::EntryBounds, Section::Language, Section::Recordings, Section::LineSpeakers});

/// Whether two codes name one language: letter case does not matter, and `_` stands for `-`.
constexpr bool is_same_language(std::string_view left, std::string_view right) {
  const auto folded = [](char each) { return each == '_' ? '-' : each | 0x20; };
  return std::ranges::equal(left, right, {}, folded, folded);
}

}  // namespace cine::wire
