#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "compiler/base/ascii.hpp"

// Counting text. Unless a function says otherwise, it takes well-formed UTF-8.

namespace cine {

/// The version of Unicode by which characters are counted and names composed, such as "15.0.0".
std::string_view unicode_version();

struct CodePoint {
  char32_t value = 0;
  std::size_t bytes = 0;  ///< 0 at the end of the text, and where it is not UTF-8.
};

/// Whether a byte of UTF-8 is not the first of its code point.
constexpr bool is_continuation_byte(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80;
}

/// The code point at the front of a text.
CodePoint first_code_point(std::string_view text);

inline CodePoint code_point_at(std::string_view text, std::size_t offset) {
  if (offset >= text.size()) return {};
  if (is_ascii_byte(text[offset])) return {static_cast<char32_t>(text[offset]), 1};
  return first_code_point(text.substr(offset));
}

void append_utf8(std::string& text, char32_t point);
std::size_t count_code_points(std::string_view text);

/// A byte that is not UTF-8 counts as one code point.
std::string_view first_code_points(std::string_view text, std::size_t count);

/// The text need not be well-formed UTF-8.
bool is_ascii(std::string_view text);

/// How many bytes at the front are ASCII.
std::size_t ascii_prefix(std::string_view text);

/// The offset of the first byte that is not well-formed UTF-8, or `npos`.
std::size_t find_invalid_utf8(std::string_view bytes);

/// Replaces with U+FFFD each byte that is not part of well-formed UTF-8.
std::string repair_utf8(std::string_view bytes);

/// The composed form (NFC), in which names are compared.
std::string compose(std::string_view text);

/// Repairs and composes a name from outside the sources, such as a file's or an argument's. Some
/// file systems store accents decomposed, whatever was typed.
std::string name_from_bytes(std::string_view bytes);

bool is_white_space(char32_t point);
bool is_letter(char32_t point);

/// A letter, a digit, a mark or a connector: what may continue an identifier.
bool is_word_part(char32_t point);

/// Whether it is of a script that has no spaces, so that any place in it may be between words.
bool is_written_without_spaces(char32_t point);

/// How many terminal cells a grapheme cluster takes.
int display_width(std::string_view cluster);

/// Hands out a text's grapheme clusters, which are what a reader counts as characters.
class Graphemes {
 public:
  explicit Graphemes(std::string_view text) : rest_(text) {}

  /// Returns the next cluster, or empty text at the end.
  std::string_view next();

  /// Takes a run of one-byte clusters, which may be empty. It is far quicker than `next`.
  std::string_view next_singles();

 private:
  /// Limits the look-ahead, so that text full of carriage returns takes linear time.
  static constexpr std::size_t kLongestRun = 256;

  std::string_view rest_;
};

/// Whether each code point is sure to be a cluster by itself, and all white space is ASCII. That is
/// so of most text, in most scripts, and is far quicker to tell than where clusters end.
bool has_simple_clusters(std::string_view text);

std::uint32_t count_graphemes(std::string_view text);

/// Whether a cluster shows nothing.
bool is_blank(std::string_view cluster);

}  // namespace cine
