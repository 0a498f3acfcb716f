#include "compiler/source/search.hpp"

#include <cstdint>
#include <cstring>

namespace cine {
namespace {

constexpr std::uint64_t kEachByte = 0x0101010101010101U;

/// Zero in each of the eight bytes from `at` that is `letter`.
std::uint64_t differences(const char* at, char letter) {
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, at, sizeof bytes);
  return bytes ^ (kEachByte * static_cast<unsigned char>(letter));
}

bool has_zero_byte(std::uint64_t bytes) {
  return ((bytes - kEachByte) & ~bytes & (kEachByte << 7U)) != 0;
}

}  // namespace

// Eight places at a time are passed over if none has both the first letter and the last.
std::size_t find_in(std::string_view text, std::string_view word, std::size_t from) {
  const std::size_t stretch = word.size() + 7;
  for (; from + stretch <= text.size(); from += 8) {
    const char* at = text.data() + from;
    if (!has_zero_byte(differences(at, word.front()) |
                       differences(at + word.size() - 1, word.back())))
      continue;
    const std::size_t found = text.substr(from, stretch).find(word);
    if (found != std::string_view::npos) return from + found;
  }
  return text.find(word, from);
}

}  // namespace cine
