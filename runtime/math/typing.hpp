#pragma once

#include <cstdint>

#include "runtime/math/time.hpp"

namespace cine {

/// How long `characters` take to show at `speed` a second, pauses aside. It is rounded once from
/// the count, so that nothing drifts; the player and the bounds both call it.
inline Time typing_time(std::uint32_t characters, double speed) {
  const double seconds = characters / speed;
  return seconds > to_seconds(kMaxPlay) ? kMaxPlay + 1 : from_seconds(seconds);
}

/// Where, from 0 to 1, a blip falls in its speaker's range of pitch. It sounds random, and is the
/// same on every play and every machine.
constexpr double blip_variation(std::uint32_t line_length, std::uint32_t character) {
  std::uint32_t bits = (line_length * 0x9E3779B9U) ^ character;
  bits = (bits ^ (bits >> 16U)) * 0x85EBCA6BU;
  bits = (bits ^ (bits >> 13U)) * 0xC2B2AE35U;
  return (bits >> 16U) / 65535.0;
}

}  // namespace cine
