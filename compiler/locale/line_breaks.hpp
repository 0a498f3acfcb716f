#pragma once

#include <string>
#include <string_view>
#include <vector>

// What it takes to lay out a text, beside its font.

namespace cine::locale {

/// A stretch of text within which a line may not be broken, with the white space after it.
struct Unbroken {
  std::string_view text;
  bool ends_line = false;
};

/// Divides a text as UAX #14 says, with the dictionaries and habits of its language.
std::vector<Unbroken> divide_at_line_breaks(std::string_view text, const std::string& language);

/// Replaces each Arabic letter with the form that it has beside its neighbours.
std::string join_arabic_letters(std::string_view text);

/// Whether a code point is drawn as nothing, as a joiner or a mark of direction is.
bool is_invisible(char32_t point);

}  // namespace cine::locale
