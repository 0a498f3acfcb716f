#include "compiler/base/search.hpp"

#include <cstdint>

namespace cine {
namespace {

constexpr std::size_t kPlaces = 32;

/// Whether any of the places from `at` has the word's first, middle and last letters. It has no
/// branch, so that the compiler tests many places in one instruction.
bool may_hold(const char* at, std::string_view word) {
  const std::size_t middle = word.size() / 2;
  const std::size_t last = word.size() - 1;
  std::uint8_t least = UINT8_MAX;
  for (std::size_t place = 0; place < kPlaces; ++place) {
    const auto differences =
        static_cast<std::uint8_t>((at[place] ^ word[0]) | (at[place + middle] ^ word[middle]) |
                                  (at[place + last] ^ word[last]));
    least = differences < least ? differences : least;
  }
  return least == 0;
}

}  // namespace

std::size_t find_in(std::string_view text, std::string_view word, std::size_t from) {
  const std::size_t stretch = word.size() + kPlaces - 1;
  for (; from + stretch <= text.size(); from += kPlaces) {
    if (!may_hold(text.data() + from, word)) continue;
    const std::size_t found = text.substr(from, stretch).find(word);
    if (found != std::string_view::npos) return from + found;
  }
  return text.find(word, from);
}

}  // namespace cine
