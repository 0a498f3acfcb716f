#pragma once

#include <string_view>

namespace cine {

/// As `text.find(word, from)`, for a word that is not empty. That stops at every occurrence of the
/// first letter, which makes it several times slower over whole files.
std::size_t find_in(std::string_view text, std::string_view word, std::size_t from = 0);

}  // namespace cine
