#pragma once

#include "compiler/read/yarn/symbols.hpp"

namespace cine::read::yarn {

/// Works out the type of every variable, function and case from all its uses, as Yarn does, and
/// reports the uses that disagree.
void infer_types(const Source& source, const Types& types, Symbols& symbols);

/// Finds the number variables that only ever hold whole numbers. They are stored as ints, which the
/// prover can count with. The types must have been inferred without error.
void find_whole_numbers(const Source& source, const Types& types, Symbols& symbols);

}  // namespace cine::read::yarn
