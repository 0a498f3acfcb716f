#pragma once

#include "compiler/read/story/source_text.hpp"
#include "compiler/read/story/symbols.hpp"

// The places where a whole text is one expression. Each function returns none, having reported why,
// if the expression is faulty.

namespace cine::read {

/// An option is open when both parts hold. At most one of them is not trivial.
struct CompiledCondition {
  wire::Condition tests = wire::kAlways;
  wire::ExpressionId guard;
};

std::optional<CompiledCondition> compile_condition(const SourceText& source,
                                                   ir::AssetBuilder& builder, Symbols& symbols);

/// The value's faults are reported even if the target is unresolved.
wire::ExpressionId compile_assigned_value(const Symbol& target, const SourceText& value,
                                          ir::AssetBuilder& builder, Symbols& symbols);

/// The sum of a whole number and the variable that `name` names.
wire::ExpressionId compile_increment(const SourceText& name, std::int32_t by,
                                     ir::AssetBuilder& builder, Symbols& symbols);

}  // namespace cine::read
