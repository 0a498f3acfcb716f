#pragma once

#include "compiler/read/yarn/symbols.hpp"

namespace cine::read::yarn {

/// Works out the type of every variable, function and case from all its uses, as Yarn does, and
/// reports the uses that disagree.
void infer_types(const Source& source, const Types& types, Symbols& symbols);

/// Whether this is its finding that no use or declaration gives something a type.
bool is_about_an_unknown_type(const Diagnostic& finding);

}  // namespace cine::read::yarn
