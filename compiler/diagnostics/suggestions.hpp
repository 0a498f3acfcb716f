#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

// Finding the name that was meant, by edit distance.

namespace cine {

struct Guess {
  std::string_view name;
  bool is_only_one = true;  ///< No other name is as near, so a tool may apply it unasked.
};

/// The one of `known` that `typed` is most likely a misspelling of, if any is near enough.
std::optional<Guess> guess(std::string_view typed, std::span<const std::string_view> known);

/// The `most` names that are nearest to `typed`, however far that is.
std::vector<std::string_view> nearest(std::string_view typed,
                                      std::span<const std::string_view> known, std::size_t most);

}  // namespace cine
