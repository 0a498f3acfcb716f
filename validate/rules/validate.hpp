#pragma once

#include "compiler/ir/asset.hpp"
#include "validate/project/project_index.hpp"

namespace cine::validate {

/// Checks an asset that has been read, adding to the `diagnostics` of its reading, and fills in its
/// bounds.
///
/// Returns whether it can be baked and played. That is so even with errors that only mean that a
/// play may get stuck or break a project's rule, so that `cine play` can show them.
/// `has_faulty_dependency` says that its stage or project has errors, which are reported elsewhere.
bool validate(ir::Asset& asset, const ProjectIndex& project, bool has_faulty_dependency,
              Diagnostics& diagnostics);

/// Reports the flags that some of these assets read and that nothing sets. They must be all the
/// assets of the game.
void check_flags_are_set(std::span<const std::pair<const ir::Asset*, Diagnostics*>> assets,
                         const ProjectIndex& project);

/// Likewise, the project's budgets and overrides whose patterns fit none of them.
void check_patterns_fit(std::span<const std::pair<const ir::Asset*, Diagnostics*>> assets,
                        std::span<const std::string> files, const ProjectIndex& project,
                        Diagnostics& of_project);

/// The last step for each file: gives its findings the levels that the project sets, and drops
/// those that the `asset`, if it is one, allows in place. `whole_game` says whether every rule has
/// run.
void apply_settings(const SourceFile& file, const ir::Asset* asset, const ProjectIndex& project,
                    bool whole_game, Diagnostics& diagnostics);

/// The project's budget for an asset: the tightest whose pattern fits its path or its id.
const read::Budget* find_budget(const ir::Asset& asset, const ProjectIndex& project);

/// For faults that only the pipeline can see.
const Rule& duplicate_output_rule();
const Rule& missing_file_rule();
const Rule& lua_error_rule();
const Rule& unused_allow_rule();
const Rule& flag_never_set_rule();

}  // namespace cine::validate
