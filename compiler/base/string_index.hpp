#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace cine {

/// Numbers strings from 0 in the order in which they first come. They must outlive it.
///
/// `std::unordered_map` would allocate for each string, which took a third of the time of a large
/// build; this is two flat arrays.
class StringIndex {
 public:
  struct Added {
    std::uint32_t number;
    bool is_new;
  };

  Added add(std::string_view text);
  std::optional<std::uint32_t> find(std::string_view text) const;

  /// Begins to fetch what a look-up will need. A whole game's index is far larger than any cache.
  void prefetch(std::string_view text) const;

  /// The strings, indexed by their numbers.
  std::span<const std::string_view> strings() const { return strings_; }

  void reserve(std::size_t count);

 private:
  static constexpr std::uint32_t kFree = UINT32_MAX;

  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number = kFree;
  };

  /// The index of the string's slot, or of the free slot where it belongs.
  std::size_t slot_of(std::string_view text, std::uint32_t hash) const;

  std::vector<Slot> slots_;  ///< Its size is a power of two, and it is at most half full.
  std::vector<std::string_view> strings_;
};

}  // namespace cine
