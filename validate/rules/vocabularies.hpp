#pragma once

#include "compiler/ir/asset.hpp"
#include "validate/project/project_index.hpp"
#include "validate/rules/judged_asset.hpp"

namespace cine::validate {

/// Checks the names that an asset hands to the game against the names that the project declares.
void check_vocabularies(const ir::Asset& asset, const ProjectIndex& project, Reporter& report);

/// Reports the flags that some asset reads and nothing sets. It needs all the assets of the
/// project.
void check_flags_are_set(std::span<const JudgedAsset> assets, const ProjectIndex& project);

const Rule& flag_never_set_rule();

}  // namespace cine::validate
