#pragma once

#include "compiler/read/yarn/source.hpp"

namespace cine::read::yarn {

/// Reports `#line:` tags that are not unique, and `#shadow:` tags that do not fit their source
/// line.
void check_line_ids(const Source& source);

}  // namespace cine::read::yarn
