#pragma once

#include "cli/lsp/workspace.hpp"

namespace cine::lsp {

struct Hover {
  Span span;
  std::string markdown;
};

/// What the thing at the offset means, and when the cue or key around it happens.
std::optional<Hover> hover(Workspace& workspace, const AnnotatedTree& tree, std::size_t offset);

}  // namespace cine::lsp
