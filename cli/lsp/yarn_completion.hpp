#pragma once

#include "cli/lsp/completion.hpp"
#include "cli/lsp/yarn_assets.hpp"

namespace cine::lsp::yarn {

/// All that could be written at the offset. It goes by the line up to there, which need not parse.
Completion complete_script(Workspace& workspace, const driver::Input& asset, const SourceFile& file,
                           std::size_t offset);

}  // namespace cine::lsp::yarn
