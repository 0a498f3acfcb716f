#pragma once

#include <string>
#include <string_view>

// Writing numbers for people to read.

namespace cine {

/// Gives "1 cue" or "2 cues".
std::string counted(std::size_t count, std::string_view noun);

/// A number as an author would write it: at most six decimals, and no trailing zeros.
std::string decimal(double number);

/// Like `decimal`, with at most three decimals.
std::string thousandths(double number);

/// Whether an id is a whole number that a double holds exactly, rather than a name.
bool is_numbered(std::string_view id);

}  // namespace cine
