#pragma once

#include "compiler/read/yarn/expressions.hpp"

namespace cine::read::yarn {

/// Writes a call of one of Yarn's own functions in the operations that the runtime has.
Typed compile_built_in(const ExpressionNode& call, Expressions& expressions);

}  // namespace cine::read::yarn
