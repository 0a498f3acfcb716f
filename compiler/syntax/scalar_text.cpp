#include "compiler/syntax/scalar_text.hpp"

#include <charconv>

#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/syntax/parse.hpp"

namespace cine::syntax {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

/// A scalar's spelling without what surrounds its text.
struct ScalarBody {
  std::string_view text;
  char quote = 0;  ///< 0 if nothing in it is escaped.
};

std::string_view from_offset(std::string_view text, std::size_t offset) {
  return text.substr(std::min(offset, text.size()));
}

ScalarBody scalar_body(std::string_view spelt, bool is_yaml) {
  if (is_yaml) {
    while (spelt.starts_with('&') || spelt.starts_with('!'))
      spelt = from_offset(spelt, spelt.find_first_not_of(kBlanks, spelt.find_first_of(kBlanks)));
    if (spelt.starts_with('*')) return {spelt.substr(0, 0)};
    if (spelt.starts_with('|') || spelt.starts_with('>'))
      return {from_offset(spelt, spelt.find_first_of("\r\n"))};
  } else if (const std::size_t quote = spelt.find('"');
             spelt.starts_with('r') && quote != kNowhere) {
    return {spelt.substr(0, std::max(spelt.rfind('"'), quote + 1)).substr(quote + 1)};
  }
  if (!spelt.starts_with('"') && !spelt.starts_with('\'')) return {spelt};
  const char quote = spelt.front();
  spelt.remove_prefix(1);
  if (spelt.ends_with(quote)) spelt.remove_suffix(1);
  return {spelt, quote};
}

/// Takes `\xE9`, `\u00E9`, `\U000000E9` or `\u{E9}` from the front of `rest`.
char32_t take_numbered_escape(std::string_view& rest) {
  const bool is_braced = rest.substr(2).starts_with('{');
  const std::size_t most = is_braced || rest[1] == 'U' ? 8 : rest[1] == 'u' ? 4 : 2;
  rest.remove_prefix(is_braced ? 3 : 2);
  std::uint32_t point = 0;
  const char* end =
      std::from_chars(rest.data(), rest.data() + std::min(most, rest.size()), point, 16).ptr;
  rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
  if (is_braced && rest.starts_with('}')) rest.remove_prefix(1);
  return point;
}

/// Like `take_numbered_escape`, but joins a pair of surrogates.
char32_t take_escaped_character(std::string_view& rest) {
  char32_t point = take_numbered_escape(rest);
  if (point >= 0xD800 && point < 0xDC00 && rest.starts_with("\\u"))
    point = 0x10000 + ((point - 0xD800) << 10U) + (take_numbered_escape(rest) & 0x3FFU);
  const bool is_character = point <= 0x10FFFF && (point < 0xD800 || point >= 0xE000);
  if (point > ' ') return is_character ? point : U'?';
  return kBlanks.find(static_cast<char>(point)) != kNowhere ? U' ' : U'?';
}

}  // namespace

ScalarText::ScalarText(const SourceFile& file, Span scalar) {
  const ScalarBody body = scalar_body(file.spelling(scalar), syntax_of(file.path) == Syntax::Yaml);
  const auto begin = static_cast<std::size_t>(body.text.data() - file.text.data());
  for (std::size_t at = 0; at < body.text.size();) {
    const std::string_view rest = body.text.substr(at);
    if (body.quote == '"' && rest[0] == '\\' && rest.size() > 1) {
      at += add_escape(rest, begin + at);
    } else {
      add(kBlanks.find(rest[0]) != kNowhere ? " " : rest.substr(0, 1), begin + at);
      at += body.quote == '\'' && rest.starts_with("''") ? 2U : 1U;
    }
  }
  offsets_.push_back(begin + body.text.size());
}

void ScalarText::add(std::string_view bytes, std::size_t written_at) {
  text_ += bytes;
  offsets_.resize(text_.size(), written_at);
}

/// Returns the size of the escape at the front of `rest`.
std::size_t ScalarText::add_escape(std::string_view rest, std::size_t written_at) {
  const auto is_one_of = [&](std::string_view marks) { return marks.find(rest[1]) != kNowhere; };
  if (is_one_of("\r\n")) return std::min(rest.find_first_not_of(kBlanks, 1), rest.size());
  if (!is_one_of("xuU")) {
    const std::string_view other = is_one_of("ntr \t") ? " " : "?";
    add(is_one_of("\"'\\/") ? rest.substr(1, 1) : other, written_at);
    return 2;
  }
  std::string_view after = rest;
  std::string character;
  append_utf8(character, take_escaped_character(after));
  add(character, written_at);
  return rest.size() - after.size();
}

Span ScalarText::span_of(std::string_view part) const {
  const auto begin = static_cast<std::size_t>(part.data() - text_.data());
  return Span::of(offsets_[begin], offsets_[begin + part.size()]);
}

}  // namespace cine::syntax
