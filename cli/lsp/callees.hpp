#pragma once

#include "cli/lsp/names.hpp"

// The assets that a `Play` or a `<<cutscene>>` can name. They are found in syntax trees, so a
// faulty file counts too. `caller` is the path of the file that names them.

namespace cine::lsp {

/// The id of each other scene, cue sheet and dialogue of the project or, without one, of the
/// folder. An id that is made from a path has an empty span.
Mentions playable_assets(Workspace& workspace, const std::string& caller);

/// Where an asset's id and its entries are defined.
struct Callee {
  Mention id;
  Mentions entries;
};

/// The asset that a name means: the one with that id, or else with that path.
std::optional<Callee> find_callee(Workspace& workspace, const std::string& caller,
                                  std::string_view name);

/// Where the asset of this name is defined, or with `entry`, where that entry of it is.
std::vector<Location> definitions_in_callee(Workspace& workspace, const std::string& caller,
                                            std::string_view name,
                                            std::optional<std::string_view> entry = {});

}  // namespace cine::lsp
