#pragma once

#include <array>

#include "runtime/format/fields.hpp"

// Keyframed movement, sampled on elapsed time.

namespace cine::wire {

struct Channel {
  static constexpr Section kSection = Section::Channels;

  Name name;
  bool curved = false;
  bool wide = false;  ///< Whether its keys are in the wide keys' section.
  std::uint32_t first_key = 0;
  std::uint32_t keys = 0;  ///< At least one, in rising order of tick.
  /// A compact key's position is `origin` plus its steps over `steps_per_metre`.
  Vec3 origin{0};
  std::uint32_t steps_per_metre = 1;
  /// What `Facing::Target` looks at: the actor's feet, or without one the point.
  MemberId target_actor;
  Vec3 target_point{0};
  Range<Section::Aims> aims;  ///< One for each key, or none.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("name", name);
    visit("curved", curved);
    visit("wide", wide);
    visit("first_key", first_key);
    visit("keys", keys);
    visit("origin", origin);
    visit("steps_per_metre", steps_per_metre);
    visit("target_actor", target_actor, Limit::Optional);
    visit("target_point", target_point);
    visit("aims", aims);
  }
};

struct Uint24 {
  static constexpr std::uint32_t kMax = 0xFFFFFF;

  std::uint16_t low = 0;
  std::uint8_t high = 0;

  constexpr std::uint32_t value() const { return low | (std::uint32_t{high} << 16U); }

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("low", low);
    visit("high", high);
  }
};

/// A key in 20 bytes.
struct CompactKey {
  static constexpr Section kSection = Section::Keys;
  static constexpr double kStepsPerDegree = 100;

  std::uint32_t tick = 0;
  std::array<Uint24, 3> steps{};
  std::int16_t yaw = 0;
  std::int16_t pitch = 0;
  std::uint16_t fov = 0;
  std::uint8_t manner = 0;  ///< The easing in the low four bits, and the facing above them.

  Key expand(const Channel& channel) const {
    const Vec3 offset{steps[0].value(), steps[1].value(), steps[2].value()};
    return {tick,
            channel.origin + offset / static_cast<double>(channel.steps_per_metre),
            {yaw / kStepsPerDegree, pitch / kStepsPerDegree},
            fov / kStepsPerDegree,
            static_cast<Easing>(manner & 0xFU),
            static_cast<Facing>(manner >> 4U)};
  }

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("tick", tick);
    visit("x", steps[0]);
    visit("y", steps[1]);
    visit("z", steps[2]);
    visit("yaw", yaw);
    visit("pitch", pitch);
    visit("fov", fov);
    visit("manner", manner);
  }
};

/// A key of a channel that the compact form cannot hold within its promised error.
struct WideKey {
  static constexpr Section kSection = Section::WideKeys;

  Key key;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("tick", key.tick);
    visit("position", key.position);
    visit("yaw", key.heading.yaw);
    visit("pitch", key.heading.pitch);
    visit("fov", key.fov_degrees, Limit::Lens);
    visit("easing", key.easing);
    visit("facing", key.facing);
  }
};

/// The point that is looked at on leaving the key before, and on arriving at this one.
struct Aim {
  static constexpr Section kSection = Section::Aims;

  Vec3 from{0};
  Vec3 to{0};

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("from", from);
    visit("to", to);
  }
};

}  // namespace cine::wire
