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

}  // namespace cine::validate
