#pragma once

#include <string>
#include <string_view>

// Content's text, made safe to show.

namespace cine {

/// Whether a terminal would obey this character rather than show it: a control character, or one
/// that reorders or breaks lines.
bool is_unprintable(char32_t point);

/// Any bytes as one line of text that a terminal only shows, with `\u{…}` for the unprintable.
std::string printable(std::string_view text);

/// Like `printable`, but keeps line ends.
std::string printable_lines(std::string_view text);

/// Any bytes as text for a file: only control characters other than tabs and line ends are spelt
/// out.
std::string without_controls(std::string_view text);

/// The terminal cells that printable text takes.
std::size_t width_of(std::string_view text);

}  // namespace cine
