#pragma once

#include "compiler/read/story/expression_builder.hpp"
#include "compiler/syntax/markup.hpp"

// The markers that choose among several texts: `plural`, `ordinal` and `select`. Each is compiled
// to an ordinary expression, so the runtime needs to know no language's rules.

namespace cine::read {

/// None if the property has a `{value}` in it.
std::optional<std::string> letters_of(const syntax::MarkerProperty& property);

/// None unless the property is a number that is written without quotes.
std::optional<double> number_of(const syntax::MarkerProperty& property);

Typed compile_replacement(const syntax::MarkupPiece& marker, ExpressionBuilder& expressions);

/// Joins parts into one text. A percent sign stands for `percent`, unless that is faulty.
Typed join_parts(std::span<const syntax::TextPart> parts, Span span, ExpressionBuilder& expressions,
                 const Typed& percent = {});

/// Whether a form shows the value that chooses it.
bool has_percent(const syntax::MarkerProperty& form);

}  // namespace cine::read
