#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace cine {

/// A moment or a duration in flicks, which divide milliseconds, game ticks and the common frame
/// rates exactly.
using Time = std::int64_t;

inline constexpr Time kSecond = 705'600'000;
inline constexpr Time kTick = kSecond / 20;

/// The longest time that content may write down, and the longest that a whole play may take.
inline constexpr Time kMaxWritten = 100'000'000 * kSecond;
inline constexpr Time kMaxPlay = 1'000'000'000 * kSecond;

/// Clocks stop here (after a century), so that a sum or difference of three times cannot overflow.
inline constexpr Time kEndOfTime = Time{1} << 61;

/// Later than any clock can show.
inline constexpr Time kNever = INT64_MAX;

/// Stands for an optional duration that is absent.
inline constexpr Time kNoTime = -1;

/// Rounds to the nearest flick; `seconds` must be finite and within what a clock can show.
Time from_seconds(double seconds);

inline double to_seconds(Time time) {
  return static_cast<double>(time) / static_cast<double>(kSecond);
}

/// Returns `time + delay`, saturating at `kEndOfTime`.
constexpr Time later(Time time, Time delay) {
  return std::min(time + delay, kEndOfTime);
}

/// How much of `duration` has passed, from 0 to 1. A duration of zero is over at once.
inline double progress(Time passed, Time duration) {
  if (passed >= duration) return 1;
  if (passed <= 0) return 0;
  return static_cast<double>(passed) / static_cast<double>(duration);
}

}  // namespace cine
