#pragma once

#include "compiler/read/story/source_text.hpp"
#include "compiler/read/story/symbols.hpp"
#include "compiler/syntax/expression.hpp"

// Conditions that only compare flags with whole numbers. They become `wire::Test`s, which every
// release of the runtime can play.

namespace cine::read {

bool has_only_flag_tests(const syntax::ExpressionNode& condition, const Symbols& symbols);

/// The condition must have only flag tests.
wire::Condition add_flag_tests(const syntax::ExpressionNode& condition, const SourceText& source,
                               Symbols& symbols, ir::Asset& asset);

}  // namespace cine::read
