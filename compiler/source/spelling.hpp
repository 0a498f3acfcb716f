#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Comparing what was typed with what was meant, and quoting it back.

namespace cine {

constexpr bool is_digit(char character) {
  return character >= '0' && character <= '9';
}

constexpr bool is_ascii_letter(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

constexpr bool is_ascii_name_part(char character) {
  return is_ascii_letter(character) || is_digit(character) || character == '_';
}

/// ASCII letters only, so that no locale has a say.
std::string lower_case(std::string_view text);

std::string_view trim(std::string_view text);

/// Takes the front of `rest`, up to the first `separator` or the end, and that separator with it.
std::string_view take_until(std::string_view& rest, char separator);

/// Whether two words are the same but for case, `_`, `-` and white space around them.
bool same_word(std::string_view left, std::string_view right);

/// The one of `known` that `typed` is most likely a slip for, if any is near enough.
struct Guess {
  std::string_view name;
  bool is_only_one = true;  ///< No other is as near, so a tool may apply it unasked.
};
std::optional<Guess> guess(std::string_view typed, std::span<const std::string_view> known);

/// The `most` names that are nearest to `typed`, however far that is.
std::vector<std::string_view> nearest(std::string_view typed,
                                      std::span<const std::string_view> known, std::size_t most);

/// Text of any length, cut to fit in a message.
std::string shortened(std::string_view text);

/// The same, in backticks. It is an object, so that a call can never go to `std::quoted`.
inline constexpr auto quoted =  // NOLINT(readability-identifier-naming)
    [](std::string_view text) { return '`' + shortened(text) + '`'; };

/// "`a`, `b` or `c`", with the given last joint.
std::string quoted_list(std::span<const std::string_view> names, std::string_view joint = "or");

/// "1 cue", "2 cues".
std::string counted(std::size_t count, std::string_view noun);

/// A number as an author would write it: at most six decimals, and no trailing zeros.
std::string decimal(double number);

/// The same with at most three.
std::string thousandths(double number);

}  // namespace cine
