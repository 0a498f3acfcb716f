#include "compiler/syntax/yarn/cursor.hpp"

#include <fmt/core.h>

#include "compiler/base/ascii.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/syntax/errors.hpp"

namespace cine::syntax::yarn {
namespace {

bool may_be_in_identifier(char32_t point) {
  if (point < 0x80) return is_ascii_name_part(static_cast<char>(point));
  const bool is_punctuation = point < 0xC0 || point == 0xD7 || point == 0xF7 ||
                              (point >= 0x2000 && point < 0x2C00) ||
                              (point >= 0x3000 && point <= 0x3020);
  const bool is_joiner = point == 0x200C || point == 0x200D;
  return !is_white_space(point) && (!is_punctuation || is_joiner || is_word_part(point));
}

}  // namespace

std::size_t identifier_size(std::string_view text) {
  if (text.empty() || is_digit(text[0])) return 0;
  std::size_t size = skip_while(text, 0, is_ascii_name_part);
  for (CodePoint point = code_point_at(text, size);
       point.bytes > 0 && may_be_in_identifier(point.value); point = code_point_at(text, size))
    size += point.bytes;
  return size;
}

Span Cursor::trimmed(Span span) const {
  while (span.size() > 0 && is_ascii_space(text[span.begin])) ++span.begin;
  while (span.size() > 0 && is_ascii_space(text[span.end - 1])) --span.end;
  return span;
}

bool Cursor::take_word(std::string_view wanted) {
  skip_spaces();
  return is_at(wanted) && identifier_size(rest()) == wanted.size() && take(wanted);
}

Span Cursor::take_identifier() {
  skip_spaces();
  const std::size_t begin = at;
  at += identifier_size(rest());
  return since(begin);
}

Span Cursor::next_token() const {
  if (is_at(">>")) return Span::of(at, at + 2);
  const std::size_t size = identifier_size(rest());
  return size > 0 ? Span::of(at, at + size) : character_at(text, at);
}

SyntaxError Cursor::expected(std::string_view what, std::string help) const {
  if (std::optional<SyntaxError> pasted = is_at_end() ? std::nullopt : pasted_character(text, at))
    return *pasted;
  const Span found = next_token();
  return {found,
          fmt::format("expected {}, found {}", what,
                      is_at_end() ? "the end of the line" : quoted(spelling(found))),
          std::move(help)};
}

}  // namespace cine::syntax::yarn
