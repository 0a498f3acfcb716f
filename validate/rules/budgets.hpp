#pragma once

#include "compiler/ir/asset.hpp"
#include "validate/project/project_index.hpp"
#include "validate/rules/judged_asset.hpp"

namespace cine::validate {

/// The project's budget for an asset: the tightest whose pattern fits its path or its id.
const read::Budget* find_budget(const ir::Asset& asset, const ProjectIndex& project);

/// Reports budgets and overrides whose patterns fit nothing. It needs all the assets and files of
/// the project.
void check_patterns_fit(std::span<const JudgedAsset> assets, std::span<const std::string> files,
                        const ProjectIndex& project, Diagnostics& of_project);

}  // namespace cine::validate
