#pragma once

#include "validate/flow/model/program.hpp"

namespace cine::flow {

/// Gives each variable its level. A diagram stays small when variables that depend on each other
/// are close, and each comes after those that control it. Inputs and the variables that are
/// involved in nearly everything, such as money, come first.
void order_variables(Program& program);

}  // namespace cine::flow
