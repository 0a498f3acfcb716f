#pragma once

#include "compiler/ir/asset.hpp"
#include "compiler/syntax/tree.hpp"

namespace cine::read {

/// Finds the comments that say `cine: allow RULE, …` or `cine: allow-file RULE, …`.
///
/// After something else on its line, `allow` covers that line and all that begins on it. On a line
/// of its own, it covers the next thing written, however many lines that takes.
void add_comment_suppressions(const syntax::Document& document,
                              std::vector<ir::Suppression>& suppressions);

}  // namespace cine::read
