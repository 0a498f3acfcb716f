#include "compiler/read/story/source_text.hpp"

#include "compiler/base/strings.hpp"

namespace cine::read {
namespace {

/// Finding a part takes a search from the start, which would be too slow in a huge text.
constexpr std::size_t kLongestSearched = 4096;

/// Where the letter at `offset` of the text is in its spelling, found by counting that letter.
std::size_t find_letter(std::string_view text, std::size_t offset, std::string_view spelling) {
  const char letter = text[offset];
  // The text's own quotes and backslashes are spelt differently, and cannot be counted.
  if (std::ranges::count(text, letter) != std::ranges::count(spelling, letter)) return kNowhere;
  std::size_t found = spelling.find(letter);
  for (std::size_t at = text.find(letter); at < offset; at = text.find(letter, at + 1))
    found = spelling.find(letter, found + 1);
  return found;
}

}  // namespace

SourceText::SourceText(std::string_view text, const Place& place, const SourceFile& file)
    : text_(text), place_(place), spelling_(file.spelling(place.span)) {
  const bool is_quoted = spelling_.size() >= 2 && (spelling_[0] == '"' || spelling_[0] == '\'') &&
                         spelling_.back() == spelling_[0];
  if (is_quoted) spelling_ = spelling_.substr(1, spelling_.size() - 2);
  verbatim_at_ = spelling_.find(text);
}

Place SourceText::place_of(Span part) const {
  if (part.size() == 0) return place_;
  std::size_t first = verbatim_at_ + part.begin;
  std::size_t last = verbatim_at_ + part.end - 1;
  if (verbatim_at_ == kNowhere) {
    if (spelling_.size() > kLongestSearched) return place_;
    first = find_letter(text_, part.begin, spelling_);
    last = find_letter(text_, part.end - 1, spelling_);
    if (first == kNowhere || last == kNowhere || last < first) return place_;
  }
  const std::size_t begin = place_.span.begin + (place_.span.size() - spelling_.size()) / 2;
  return place_.with(Span::of(begin + first, begin + last + 1));
}

}  // namespace cine::read
