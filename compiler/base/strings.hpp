#pragma once

#include <string>
#include <string_view>

// Searching, slicing and comparing text.

namespace cine {

/// What a search in text gives when it finds nothing.
inline constexpr std::size_t kNowhere = std::string_view::npos;

/// Changes only ASCII letters, so the result does not depend on the locale.
std::string lower_case(std::string_view text);

/// Removes spaces, tabs and line ends from both ends.
std::string_view trim(std::string_view text);

/// The offset of the first character from `at` on that fails the test, or else the text's size.
template <class Test>
std::size_t skip_while(std::string_view text, std::size_t at, Test passes) {
  while (at < text.size() && passes(text[at])) ++at;
  return at;
}

/// Takes the front of `rest`, up to the first `separator` or the end, and that separator with it.
std::string_view take_until(std::string_view& rest, char separator);

/// Whether a character is `_` or `-`, which join the words of a name.
constexpr bool is_word_separator(char character) {
  return character == '_' || character == '-';
}

/// Whether two words are the same but for case, `_`, `-` and white space around them.
bool same_word(std::string_view left, std::string_view right);

}  // namespace cine
