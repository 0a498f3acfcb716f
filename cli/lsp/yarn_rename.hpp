#pragma once

#include "cli/lsp/yarn_assets.hpp"

// Each function throws a `ResponseError`, with the reason, to refuse a new name.

namespace cine::lsp::yarn {

/// For a title, a variable, an enumeration or a case that is the asset's own.
void require_own_rename(Workspace& workspace, const driver::Input& asset, const Name& name,
                        std::string_view new_name);

/// For a variable or a function of the project, as far as its Yarn scripts are concerned.
void require_shared_rename(Workspace& workspace, const driver::ProjectState& project,
                           const Mention& mention, std::string_view new_name);

}  // namespace cine::lsp::yarn
