#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// What the fuzzers try, and what the tests replay from tests/fuzz/finds.

namespace cine::fuzz {

using Inputs = std::vector<std::string>;

/// A project that uses all of the story language.
inline constexpr std::string_view kStoryProject = CINE_SOURCE_DIR "/tests/fuzz/story";

inline void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

struct FuzzTarget {
  std::string_view name;
  /// Takes any bytes. Throws `std::logic_error` if a promise is broken.
  void (*run)(std::string_view input);
  /// Sound inputs to start from.
  Inputs (*seeds)();
};

std::span<const FuzzTarget> targets();

/// Whether the plain reader takes it. Throws unless libyaml then gives the very same tree.
bool is_plain_yaml(std::string_view text);

}  // namespace cine::fuzz
