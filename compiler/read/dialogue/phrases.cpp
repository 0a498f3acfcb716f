#include "compiler/read/dialogue/phrases.hpp"

#include <algorithm>

#include "compiler/base/unicode.hpp"

namespace cine::read::dialogue {
namespace {

/// Starts are ordered by no more than this many bytes, or a line that repeats itself would be slow.
constexpr std::size_t kOrderedBytes = 128;

}  // namespace

PhraseFinder::PhraseFinder(std::string_view line) : line_(compose(line)) {
  Graphemes graphemes(line_);
  for (std::size_t offset = 0; offset < line_.size(); offset += graphemes.next().size())
    starts_.push_back(
        {static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(starts_.size())});
  std::ranges::sort(starts_, {}, [&](Start start) {
    return std::string_view(line_).substr(start.offset, kOrderedBytes);
  });
}

std::vector<std::uint32_t> PhraseFinder::find(std::string_view phrase) const {
  const std::string wanted = compose(phrase);
  const std::string_view head = std::string_view(wanted).substr(0, kOrderedBytes);
  const auto from = [&](Start start) { return std::string_view(line_).substr(start.offset); };
  std::vector<std::uint32_t> found;
  auto start = std::ranges::lower_bound(
      starts_, head, {}, [&](Start each) { return from(each).substr(0, head.size()); });
  for (; start != starts_.end() && from(*start).starts_with(head) && found.size() < 2; ++start) {
    if (from(*start).starts_with(wanted)) found.push_back(start->character);
  }
  return found;
}

}  // namespace cine::read::dialogue
