#include <algorithm>
#include <charconv>

#include "compiler/base/ascii.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/syntax/errors.hpp"
#include "compiler/syntax/ron_literals.hpp"

namespace cine::syntax::ron {
namespace {

std::size_t name_parts_end(std::string_view text, std::size_t at, std::string_view extras) {
  for (;;) {
    at = skip_while(text, at, is_ascii_name_part);
    const CodePoint point = code_point_at(text, at);
    const bool goes_on = point.bytes == 1 ? std::ranges::count(extras, text[at]) > 0
                                          : point.bytes > 1 && is_word_part(point.value);
    if (!goes_on) return at;
    at += point.bytes;
  }
}

std::optional<std::uint32_t> hex_value(std::string_view digits) {
  std::uint32_t value = 0;
  const char* end = digits.data() + digits.size();
  const std::from_chars_result result = std::from_chars(digits.data(), end, value, 16);
  if (result.ec != std::errc{} || result.ptr != end) return {};
  return value;
}

std::size_t unicode_escape(std::string_view text, std::size_t at, std::string& value) {
  constexpr std::size_t kLongest = std::string_view("\\u{10FFFF}").size();
  const std::string_view escape = text.substr(at, kLongest);
  const std::size_t close = escape.starts_with("\\u{") ? escape.find('}') : kNowhere;
  if (close == kNowhere) {
    throw SyntaxError{Span::of(at, at + 2), "RON's `\\u` takes up to six hex digits in braces",
                      "write it like `\\u{2026}`"};
  }
  const std::optional<std::uint32_t> point = hex_value(escape.substr(3, close - 3));
  if (!point || *point > 0x10FFFF || (*point >= 0xD800 && *point <= 0xDFFF)) {
    throw SyntaxError{Span::of(at, at + close + 1), "this is not the number of a character", ""};
  }
  append_utf8(value, *point);
  return at + close + 1;
}

/// Appends the value of the escape at `at`, and returns its end.
std::size_t unescape(std::string_view text, std::size_t at, std::string& value) {
  using namespace std::string_view_literals;
  const char letter = at + 1 < text.size() ? text[at + 1] : ' ';
  if (const std::size_t simple = "'\"\\nrt0"sv.find(letter); simple != kNowhere) {
    value += "'\"\\\n\r\t\0"sv[simple];
    return at + 2;
  }
  if (letter == 'u') return unicode_escape(text, at, value);
  const std::string_view digits = letter == 'x' ? text.substr(at + 2, 2) : "";
  const std::optional<std::uint32_t> byte = digits.size() == 2 ? hex_value(digits) : std::nullopt;
  if (!byte) {
    throw SyntaxError{Span::of(at, character_at(text, at + 1).end), "RON has no such escape",
                      "write a backslash as `\\\\`; in a path, use `/`"};
  }
  value += static_cast<char>(*byte);
  return at + 4;
}

Node scan_raw(std::string_view text, std::size_t begin, std::size_t hashes_at) {
  const std::size_t quote = text.find_first_not_of('#', hashes_at);
  if (quote == kNowhere || text[quote] != '"') {
    throw SyntaxError{Span::of(begin, hashes_at + 1), "a quote must follow these hashes", ""};
  }
  const std::size_t hashes = quote - hashes_at;
  for (std::size_t at = text.find('"', quote + 1); at != kNowhere; at = text.find('"', at + 1)) {
    if (std::min(text.find_first_not_of('#', at + 1), text.size()) - at - 1 < hashes) continue;
    return {.text = text.substr(quote + 1, at - quote - 1),
            .span = Span::of(begin, at + 1 + hashes),
            .shape = Shape::Text};
  }
  throw unclosed_quote(quote);
}

Node scan_string(TreeBuilder& builder, std::size_t begin, std::size_t quote) {
  const std::string_view text = builder.source();
  std::string value;
  std::size_t from = quote + 1;
  std::size_t at = std::min(text.find('"', from), text.size());
  for (std::size_t plain = 0; (plain = text.substr(from, at - from).find('\\')) != kNowhere;) {
    value += text.substr(from, plain);
    from = unescape(text, from + plain, value);
    if (from > at) at = std::min(text.find('"', from), text.size());
  }
  if (at >= text.size()) throw unclosed_quote(quote);
  const Span span = Span::of(begin, at + 1);
  const std::string_view rest = text.substr(from, at - from);
  if (value.empty()) return {.text = rest, .span = span, .shape = Shape::Text};
  value += rest;
  if (begin == quote && find_invalid_utf8(value) != kNowhere) {
    throw SyntaxError{span, "the `\\x` escapes in this text do not form UTF-8",
                      "write the character itself, or its number like `\\u{E9}`"};
  }
  return {.text = builder.keep(value, quote + 1), .span = span, .shape = Shape::Text};
}

Node scan_character(TreeBuilder& builder, std::size_t begin, std::size_t quote) {
  const std::string_view text = builder.source();
  const bool is_byte = begin != quote;
  std::size_t at = character_at(text, quote + 1).end;
  std::string value(text.substr(quote + 1, at - quote - 1));
  if (value == "\\") {
    value.clear();
    at = unescape(text, quote + 1, value);
  }
  const bool is_one = is_byte ? value.size() == 1 : find_invalid_utf8(value) == kNowhere;
  if (at >= text.size() || text[at] != '\'' || !is_one) {
    throw SyntaxError{
        Span::of(begin, quote + 1),
        is_byte ? "a byte is one ASCII character" : "single quotes hold one character in RON",
        "put text in double quotes"};
  }
  if (is_byte) value = std::to_string(static_cast<unsigned char>(value[0]));
  return {.text = builder.keep(value, quote + 1),
          .span = Span::of(begin, at + 1),
          .shape = is_byte ? Shape::Number : Shape::Text};
}

}  // namespace

std::size_t name_end(std::string_view text, std::size_t at) {
  if (at >= text.size()) return at;
  if (text[at] == 'r' && text.substr(at).starts_with("r#")) {
    const std::size_t end = name_parts_end(text, at + 2, ".+-");
    return end > at + 2 ? end : at;
  }
  const CodePoint first = code_point_at(text, at);
  const bool begins = first.bytes == 1 ? is_ascii_name_part(text[at]) && !is_digit(text[at])
                                       : is_letter(first.value);
  return begins ? name_parts_end(text, at, "") : at;
}

std::string_view bare_name(std::string_view spelt) {
  return spelt.substr(spelt.starts_with("r#") ? 2 : 0);
}

bool begins_quoted(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  if (rest.starts_with('r')) {
    return rest.starts_with("r\"") || rest.starts_with("r#\"") || rest.starts_with("r##");
  }
  if (rest.starts_with("br")) return rest.starts_with("br\"") || rest.starts_with("br#");
  const std::string_view after_prefix = rest.substr(rest.starts_with('b') ? 1 : 0);
  return after_prefix.starts_with('"') || after_prefix.starts_with('\'');
}

Node scan_quoted(TreeBuilder& builder, std::size_t at) {
  const std::string_view text = builder.source();
  if (text[at] == '"') return scan_string(builder, at, at);
  const bool is_bytes = text[at] == 'b';
  const std::size_t opener = at + (is_bytes ? 1 : 0);
  if (text[opener] == '\'') return scan_character(builder, at, opener);
  Node node =
      text[opener] == 'r' ? scan_raw(text, at, opener + 1) : scan_string(builder, at, opener);
  if (is_bytes) node = {.span = node.span, .shape = Shape::Other};
  return node;
}

}  // namespace cine::syntax::ron
