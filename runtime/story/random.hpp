#pragma once

#include <cstdint>

namespace cine::story {

/// The SplitMix64 generator. Its state is its seed at first, and any state is a good one. Saved
/// games and recorded plays depend on its sequence, so that never changes.
struct Random {
  std::uint64_t state = 0;

  /// A whole number from 0 up to but not including `count`.
  std::uint32_t below(std::uint32_t count) {
    std::uint64_t bits = state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    bits ^= bits >> 31U;
    return count > 0 ? static_cast<std::uint32_t>(bits % count) : 0;
  }
};

}  // namespace cine::story
