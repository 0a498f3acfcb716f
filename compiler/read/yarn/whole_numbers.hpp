#pragma once

#include "compiler/read/yarn/symbols.hpp"

namespace cine::read::yarn {

/// Finds the number variables that only ever hold whole numbers. They are stored as ints, which the
/// prover can count with. The types must have been inferred without error.
void find_whole_numbers(const Source& source, const Types& types, Symbols& symbols);

}  // namespace cine::read::yarn
