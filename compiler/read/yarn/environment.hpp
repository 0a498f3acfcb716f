#pragma once

#include "compiler/base/arena.hpp"
#include "compiler/ir/declarations.hpp"

namespace cine::read::yarn {

/// What the `.ysls.json` files of a Yarn project say that its game has.
struct Definitions {
  ir::Signatures commands;
  ir::Signatures functions;
  bool is_given = false;
  Arena strings;
};

/// What a Yarn asset takes from outside its scripts. It need only last while they are read.
struct Environment {
  const ir::Declarations* declarations = nullptr;  ///< Those of cine.yaml; null without one.
  const Definitions* definitions = nullptr;
  ir::Saliency saliency = ir::Saliency::RandomBestLeastRecent;
  bool has_rich_text = false;
  std::string_view language;  ///< Empty if none is declared.
};

}  // namespace cine::read::yarn
