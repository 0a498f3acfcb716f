#pragma once

#include <algorithm>

#include "runtime/format/story.hpp"

// What conditions and counters mean. The player and the story analysis both go by these.

namespace cine::wire {

/// Runs a condition's tests, with `test_at(number)` giving a test and `value_of(flag)` a value.
template <class TestAt, class ValueOf>
bool holds(Condition condition, const TestAt& test_at, const ValueOf& value_of) {
  while (condition != kAlways && condition != kNotAtAll) {
    const Test test = test_at(condition);
    const std::int32_t value = value_of(test.flag);
    condition = value >= test.low && value <= test.high ? test.passed : test.failed;
  }
  return condition == kAlways;
}

constexpr std::int32_t add_to_counter(std::int32_t value, std::int32_t by) {
  return static_cast<std::int32_t>(
      std::clamp<std::int64_t>(std::int64_t{value} + by, INT32_MIN, INT32_MAX));
}

}  // namespace cine::wire
