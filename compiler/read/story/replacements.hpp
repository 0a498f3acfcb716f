#pragma once

#include "compiler/read/story/type_checker.hpp"
#include "compiler/syntax/markup.hpp"

// The markers that choose among several texts: `plural`, `ordinal` and `select`. Each is compiled
// to an ordinary expression, so the runtime needs to know no language's rules.

namespace cine::read {

bool is_replacement_marker(std::string_view name);

Typed compile_replacement(const syntax::MarkupPiece& marker, TypeChecker& checker,
                          const SourceText& source, Reporter& report);

/// Joins parts into one text. A percent sign stands for `percent`, unless that is faulty.
Typed join_parts(std::span<const syntax::TextPart> parts, Span span, TypeChecker& checker,
                 const Typed& percent = {});

}  // namespace cine::read
