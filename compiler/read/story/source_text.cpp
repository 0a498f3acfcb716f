#include "compiler/read/story/source_text.hpp"

#include <charconv>

#include "compiler/base/ascii.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"

// Folding changes only white space, and an escape stands for one character. So the characters that
// are not white space come in the same order in a text and in its spelling, in every syntax.

namespace cine::read {
namespace {

/// A string as YAML, JSON or RON writes it, without its delimiters.
struct StringBody {
  std::string_view spelling;
  char quote = 0;  ///< The quote, if it is one within which there are escapes.
};

StringBody body_of(std::string_view spelling) {
  // A YAML anchor or tag may come first.
  while (spelling.starts_with('&') || spelling.starts_with('!'))
    spelling = trim(spelling.substr(std::min(spelling.find_first_of(" \t\r\n"), spelling.size())));
  if (spelling.size() < 2) return {spelling};
  const char first = spelling.front();
  if (first == '"' || first == '\'') return {spelling.substr(1, spelling.size() - 2), first};
  if (first == '|' || first == '>')
    return {spelling.substr(std::min(spelling.find_first_of("\r\n"), spelling.size()))};
  const std::size_t quote = spelling.find_first_not_of('#', 1);
  const bool is_raw = first == 'r' && quote != kNowhere && spelling[quote] == '"';
  if (is_raw && spelling.size() > 2 * quote)
    return {spelling.substr(quote + 1, spelling.size() - 2 * quote - 1)};
  return {spelling};
}

struct SpeltCharacter {
  std::size_t size = 1;
  bool is_space = false;
};

/// `rest` begins with a backslash.
SpeltCharacter read_escape(std::string_view rest) {
  const char kind = rest.size() > 1 ? rest[1] : '\\';
  if (kind != 'x' && kind != 'u' && kind != 'U')
    return {2, is_ascii_space(kind) || kind == 'n' || kind == 't' || kind == 'r'};
  const bool is_braced = rest.substr(2).starts_with('{');
  const std::size_t fixed_size = kind == 'x' ? 2 : kind == 'u' ? 4 : 8;
  const std::string_view digits =
      is_braced ? rest.substr(3, rest.find('}') - 3) : rest.substr(2, fixed_size);
  std::uint32_t point = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), point, 16);
  const std::size_t size = digits.size() + (is_braced ? 4 : 2);
  const bool begins_a_pair = point >= 0xD800 && point < 0xDC00;
  return {begins_a_pair ? 2 * size : size,
          point <= ' ' && is_ascii_space(static_cast<char>(point))};
}

SpeltCharacter read_spelt_character(std::string_view rest, char quote) {
  if (quote == '"' && rest[0] == '\\') return read_escape(rest);
  if (quote == '\'' && rest[0] == '\'') return {2};
  return {std::max<std::size_t>(code_point_at(rest, 0).bytes, 1), is_ascii_space(rest[0])};
}

/// For each byte of the text, the span of its character in the file. White space has an empty span.
/// The result is empty if the body, which begins at `offset`, does not spell the text.
std::vector<Span> align_with_spelling(std::string_view text, const StringBody& body,
                                      std::size_t offset) {
  std::vector<Span> spans;
  const auto pass_spaces = [&](std::size_t at) {
    while (spans.size() < text.size() && is_ascii_space(text[spans.size()]))
      spans.push_back(Span::of(at, at));
  };
  pass_spaces(offset);
  for (std::size_t at = 0; at < body.spelling.size();) {
    const SpeltCharacter spelt = read_spelt_character(body.spelling.substr(at), body.quote);
    const Span span = Span::of(offset + at, offset + at + spelt.size);
    at += spelt.size;
    if (spelt.is_space) continue;
    if (spans.size() == text.size()) return {};
    spans.resize(spans.size() + code_point_at(text, spans.size()).bytes, span);
    pass_spaces(span.end);
  }
  if (spans.size() != text.size()) return {};
  return spans;
}

}  // namespace

SourceText::SourceText(std::string_view text, const Place& place, const SourceFile& file)
    : text_(text), place_(place) {
  const std::string_view spelling = file.spelling(place.span);
  const StringBody body = spelling == text ? StringBody{spelling} : body_of(spelling);
  if (body.spelling.empty()) return;
  const std::uint32_t begin =
      place.span.begin + static_cast<std::uint32_t>(body.spelling.data() - spelling.data());
  if (body.spelling == text) {
    verbatim_at_ = begin;
  } else {
    spellings_ = align_with_spelling(text, body, begin);
  }
}

Place SourceText::place_of(Span part) const {
  if (part.size() == 0) return place_;
  if (verbatim_at_) return place_.with({*verbatim_at_ + part.begin, *verbatim_at_ + part.end});
  if (part.end > spellings_.size()) return place_;
  return place_.with({spellings_[part.begin].begin, spellings_[part.end - 1].end});
}

}  // namespace cine::read
