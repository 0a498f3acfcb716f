#pragma once

#include "cli/lsp/completion.hpp"

namespace cine::lsp {

/// What could stand in the place of a part that has the caret in it, without the insertions.
/// `typed` is what stands before the caret.
std::vector<Suggestion> suggestions_for(Workspace& workspace, const Sketch& sketch,
                                        const Part& part, std::string_view typed);

}  // namespace cine::lsp
