#pragma once

#include "cli/lsp/completion.hpp"

namespace cine::lsp {

/// What could replace the node that holds the caret. The insertions are left empty.
/// `typed` is the text before the caret.
std::vector<Suggestion> suggestions_for(Workspace& workspace, const AnnotatedTree& tree,
                                        const AnnotatedNode& element, std::string_view typed);

}  // namespace cine::lsp
