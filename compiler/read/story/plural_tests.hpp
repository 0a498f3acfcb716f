#pragma once

#include "compiler/locale/plural_rules.hpp"
#include "compiler/read/story/expression_builder.hpp"

namespace cine::read {

/// Compiles the test of whether a number is in a plural category. The expression uses `number` many
/// times. A fraction counts with at most three decimals.
Typed is_in_category(const Typed& number, const locale::PluralCategory& category,
                     ExpressionBuilder& expressions);

}  // namespace cine::read
