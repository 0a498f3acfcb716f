#pragma once

#include "compiler/read/yarn/expressions.hpp"
#include "compiler/read/yarn/links.hpp"

namespace cine::read::yarn {

/// Turns the statements of every title into nodes. The asset must have one node so far for each
/// title, which becomes its first.
void lower(Expressions& expressions, const Links& links);

}  // namespace cine::read::yarn
