#pragma once

#include "compiler/ir/asset_builder.hpp"
#include "compiler/read/yarn/symbols.hpp"

namespace cine::read::yarn {

/// How a variable that is not smart is kept: its name in saves, its type, its range and its start.
/// One that cine.yaml declares is kept as that says, with the script's start if that gives none.
ir::VariableDeclaration storage_of(const Variable& variable, const Source& source,
                                   const Types& types, const Symbols& symbols,
                                   ir::AssetBuilder& builder);

}  // namespace cine::read::yarn
