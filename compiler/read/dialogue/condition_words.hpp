#pragma once

#include <string_view>
#include <vector>

// The words of a condition, whether or not it is well formed.

namespace cine::read::dialogue {

/// Removes the next name, number, operator or other character from `rest`. Empty at the end.
std::string_view take_word(std::string_view& rest);

bool is_flag_name(std::string_view word);

/// Each is a part of `condition`.
std::vector<std::string_view> flags_in(std::string_view condition);

}  // namespace cine::read::dialogue
