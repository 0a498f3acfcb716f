#pragma once

#include "cli/lsp/names.hpp"
#include "cli/lsp/yarn_names.hpp"

// Following names through the scripts of a Yarn asset, and to the rest of its project.

namespace cine::lsp::yarn {

/// The asset that a script is part of; null if that is not being checked.
const driver::Input* asset_of(Workspace& workspace, const std::string& script);

/// The names in an asset's scripts, in order. Those that are not spelt `text` may be left out.
std::vector<Name> names_in(Workspace& workspace, const driver::Input& asset,
                           std::string_view text = {});

inline Location location_of(const Name& name) {
  return {name.file->path, name.file, name.span};
}

/// The vocabulary that an argument of a command is from, if any.
ir::Vocabulary vocabulary_of(const driver::ProjectState& project, std::string_view command,
                             std::size_t position);

/// What the rest of the project knows a name as. None for one that is the asset's own.
std::optional<Mention> as_shared(const driver::ProjectState& project, const Name& name);

/// Where a project's Yarn scripts use one of its variables, functions, assets or listed names.
std::vector<Location> shared_mentions(Workspace& workspace, const driver::ProjectState& project,
                                      const Mention& mention);

/// Where files other than its own name a title of the asset: in `conversations`, and as an entry.
std::vector<Location> outside_mentions(Workspace& workspace, const driver::Input& asset,
                                       std::string_view title);

}  // namespace cine::lsp::yarn
