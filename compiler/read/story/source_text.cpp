#include "compiler/read/story/source_text.hpp"

#include "compiler/base/ascii.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/syntax/scalar_text.hpp"

// Folding changes only white space, and an escape stands for one character. So the characters that
// are not white space come in the same order in a text and in its spelling, in every syntax.

namespace cine::read {
namespace {

/// For each byte of the text, the span of its character in the file. White space has an empty span.
/// The result is empty if the scalar does not spell the text.
std::vector<Span> align_with_spelling(std::string_view text, const syntax::ScalarText& scalar) {
  std::vector<Span> spans;
  const auto pass_spaces = [&](std::size_t at) {
    while (spans.size() < text.size() && is_ascii_space(text[spans.size()]))
      spans.push_back(Span::of(at, at));
  };
  std::string_view rest = scalar.text();
  pass_spaces(scalar.span_of(rest).begin);
  while (!rest.empty()) {
    const std::string_view spelt = first_code_points(rest, 1);
    rest.remove_prefix(spelt.size());
    if (is_ascii_space(spelt[0])) continue;
    if (spans.size() == text.size()) return {};
    const Span span = scalar.span_of(spelt);
    spans.resize(spans.size() + code_point_at(text, spans.size()).bytes, span);
    pass_spaces(span.end);
  }
  if (spans.size() != text.size()) return {};
  return spans;
}

}  // namespace

SourceText::SourceText(std::string_view text, const Place& place, std::string_view spelling)
    : text_(text), place_(place) {
  const bool is_only_quoted =
      spelling.size() == text.size() + 2 && spelling.substr(1, text.size()) == text;
  if (spelling == text || is_only_quoted)
    verbatim_at_ = place.span.begin + (is_only_quoted ? 1 : 0);
}

SourceText::SourceText(std::string_view text, const Place& place, const SourceFile& file)
    : SourceText(text, place, file.spelling(place.span)) {
  if (!verbatim_at_) spellings_ = align_with_spelling(text, syntax::ScalarText(file, place.span));
}

SourceText SourceText::unless_escaped(std::string_view text, const Place& place,
                                      const SourceFile& file) {
  return {text, place, file.spelling(place.span)};
}

Place SourceText::place_of(Span part) const {
  if (part.size() == 0) return place_;
  if (verbatim_at_) return place_.with({*verbatim_at_ + part.begin, *verbatim_at_ + part.end});
  if (part.end > spellings_.size()) return place_;
  return place_.with({spellings_[part.begin].begin, spellings_[part.end - 1].end});
}

}  // namespace cine::read
