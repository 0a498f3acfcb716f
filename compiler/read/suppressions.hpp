#pragma once

#include <functional>

#include "compiler/ir/asset.hpp"
#include "compiler/syntax/tree.hpp"

namespace cine::read {

/// Finds the comments that say `cine: allow RULE, …` or `cine: allow-file RULE, …`.
///
/// After something else on its line, `allow` covers that line and all that begins on it. On a line
/// of its own, it covers the next thing written, however many lines that takes.
void add_comment_suppressions(const syntax::Document& document,
                              std::vector<ir::Suppression>& suppressions);

/// Likewise for any syntax. `reach_of` gives the end of all that begins on a line.
void add_comment_suppressions(const SourceFile& file, std::span<const Span> comments,
                              const std::function<std::uint32_t(Span line)>& reach_of,
                              std::vector<ir::Suppression>& suppressions);

}  // namespace cine::read
