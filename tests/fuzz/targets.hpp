#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// What the fuzzers try, and what the tests replay from tests/fuzz/finds.

namespace cine::fuzz {

struct FuzzTarget {
  std::string_view name;
  /// Takes any bytes. Throws `std::logic_error` if a promise is broken.
  void (*run)(std::string_view input);
  /// Sound inputs to start from.
  std::vector<std::string> (*seeds)();
};

std::span<const FuzzTarget> targets();

/// Whether the plain reader takes it. Throws unless libyaml then gives the very same tree.
bool is_plain_yaml(std::string_view text);

}  // namespace cine::fuzz
