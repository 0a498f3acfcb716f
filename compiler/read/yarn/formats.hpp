#pragma once

#include "compiler/read/yarn/expressions.hpp"

namespace cine::read::yarn {

/// Compiles `format("{0:F2} kg", $weight)`. The first argument must be written out. Of .NET's
/// formats it knows `F`, `N`, `D`, `P` and patterns such as `#,##0.00`, in the invariant culture.
Typed compile_format(const ExpressionNode& call, Expressions& expressions);

}  // namespace cine::read::yarn
