#pragma once

#include "compiler/read/schema_names.hpp"

// A project's `requires`: the versions of cine and of Unicode that may read it.

namespace cine::read {

extern const Type kRequirements;

/// Reports each requirement that this build does not meet. `written` may be null. Returns false if
/// the project is for a newer cine.
bool check_requirements(Decoder& decoder, const syntax::Node* written);

}  // namespace cine::read
