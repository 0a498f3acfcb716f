#pragma once

#include "compiler/ir/asset.hpp"
#include "validate/languages/language.hpp"
#include "validate/project/project_index.hpp"

namespace cine::validate {

struct ValidationOptions {
  /// Its stage, its project or a callee has errors, which are reported elsewhere.
  bool has_faulty_dependency = false;

  /// `check_game` will follow. If not, a dialogue is only proved for the first play of a new game.
  bool proves_game = true;

  const Language* language = nullptr;
};

/// Checks an asset that has been read, adding to the `diagnostics` of its reading, and fills in its
/// bounds.
///
/// Returns whether it can be baked and played. That is so even with errors that only mean that a
/// play may get stuck or break a project's rule, so that `cine play` can show them.
bool validate(ir::Asset& asset, const ProjectIndex& project, const ValidationOptions& options,
              Diagnostics& diagnostics);

/// Fills in the bounds of a translation of an asset that can play, and runs the rules that depend
/// on the language. The story has been proved with the source. The findings stand at the source.
void validate_translation(ir::Asset& translation, const ProjectIndex& project,
                          const Language& language, Diagnostics& diagnostics);

}  // namespace cine::validate
