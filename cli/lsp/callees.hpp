#pragma once

#include "cli/lsp/mentions.hpp"
#include "cli/lsp/workspace.hpp"

// The assets that a `Play` can name. They are found in syntax trees, so a faulty file counts too.

namespace cine::lsp {

/// The id of each other scene, cue sheet and dialogue of the project or, without one, of the
/// folder. An id that is made from a path has an empty span.
Mentions playable_assets(Workspace& workspace, const AnnotatedTree& caller);

/// The file that a `Play` means by a name: the one with that id, or else with that path. Null if
/// there is none.
std::unique_ptr<AnnotatedTree> find_callee(Workspace& workspace, const AnnotatedTree& caller,
                                           std::string_view name);

/// Where an asset's id is defined.
Mention id_of(const AnnotatedTree& asset);

/// Where its entries are defined, with `start` first.
Mentions entries_of(const AnnotatedTree& asset);

}  // namespace cine::lsp
