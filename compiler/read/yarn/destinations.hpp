#pragma once

#include "compiler/read/yarn/symbols.hpp"
#include "compiler/read/yarn/titles.hpp"

namespace cine::read::yarn {

/// The titles that a computed destination may name, as far as its form shows. They are those with
/// the right beginning and end, for `"Room" + $n`; those that it is ever given, for a variable that
/// is only given constants; and otherwise all.
std::vector<std::uint32_t> possible_titles(const ExpressionNode& destination, const Source& source,
                                           const Titles& titles, const Symbols& symbols);

}  // namespace cine::read::yarn
