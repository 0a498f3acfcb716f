#pragma once

#include "cli/lsp/document.hpp"

namespace cine::lsp::yarn {

/// Returns null for a script that cannot be read, or is part of no asset that is being checked.
std::unique_ptr<Document> open_script(Workspace& workspace, const std::string& path);

}  // namespace cine::lsp::yarn
