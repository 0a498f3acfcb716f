#pragma once

#include <cstdint>

#include "runtime/format/fields.hpp"
#include "runtime/math/envelope.hpp"

// The container of a `.cine` file: a header, a directory, and then the sections in the directory's
// order with no gaps. docs/binary-format.md describes the whole layout.

namespace cine::wire {

inline constexpr std::uint32_t kMagic = 0x454E4943;  // "CINE"
inline constexpr std::uint16_t kMajorVersion = 1;
inline constexpr std::uint16_t kMinorVersion = 0;

inline constexpr std::size_t kChecksumAt = 12;

struct Header {
  std::uint32_t magic = kMagic;
  std::uint16_t major = kMajorVersion;
  std::uint16_t minor = kMinorVersion;
  Features required_features = 0;
  std::uint32_t checksum = 0;
  std::uint32_t size = 0;
  std::uint32_t sections = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("magic", magic);
    visit("major", major);
    visit("minor", minor);
    visit("required_features", required_features);
    visit("checksum", checksum);
    visit("size", size);
    visit("sections", sections);
  }
};

struct DirectoryEntry {
  std::uint16_t tag = 0;
  std::uint16_t stride = 0;  ///< The number of bytes from one row to the next.
  std::uint32_t offset = 0;
  std::uint32_t count = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("tag", tag);
    visit("stride", stride);
    visit("offset", offset);
    visit("count", count);
  }
};

/// The dialect that an asset was written in. It informs hosts and tools; the player never asks.
enum class AssetKind : std::uint8_t { Scene, Cues, Dialogue, Rig, Track };

constexpr auto words(AssetKind /*type*/) {
  return spellings("scene", "cues", "dialogue", "rig", "track");
}

struct Asset {
  static constexpr Section kSection = Section::Assets;

  /// Where this row lies in the file, so that a pointer to it is all that a handle needs.
  std::uint32_t offset = 0;
  /// The asset's entries in the directory, which lists only the sections that have rows.
  std::uint32_t first_section = 0;
  std::uint32_t sections = 0;
  /// A hash of the asset's content, which is the same in any pack.
  std::uint64_t fingerprint = 0;
  Name id;
  AssetKind kind = AssetKind::Scene;
  bool starts_itself = false;
  bool exact = true;
  Time shortest = 0;
  Time longest = kNoTime;
  Time longest_once = 0;
  Time coarse = kNoTime;
  Range<Section::Channels> cameras;  ///< In the order in which they begin.
  Name style;
  Time settle = 0;
  Tremor tremor;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("offset", offset);
    visit("first_section", first_section);
    visit("sections", sections);
    visit("fingerprint", fingerprint);
    visit("id", id);
    visit("kind", kind);
    visit("auto", starts_itself);
    visit("exact", exact);
    visit("shortest", shortest, Limit::Clock);
    visit("longest", longest, Limit::Clock);
    visit("longest_once", longest_once, Limit::Clock);
    visit("coarse", coarse, Limit::Clock);
    visit("cameras", cameras);
    visit("style", style, Limit::Optional);
    visit("settle", settle);
    visit("tremor_weights", tremor.weights);
    visit("tremor_rates", tremor.rates);
  }
};

}  // namespace cine::wire
