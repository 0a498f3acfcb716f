#pragma once

#include <map>

#include "compiler/diagnostics/diagnostic.hpp"
#include "compiler/ir/asset.hpp"

// The edits that write a key beside a text, in each syntax.

namespace cine::cli {

struct NewKey {
  const ir::Text* text = nullptr;
  std::string key;
  /// False if there is no place for it, as for a text that an alias repeats.
  bool is_written = false;
};

using EditsByFile = std::map<const SourceFile*, std::vector<Fix>>;

/// Adds the edits for the keys of one asset, and marks each key that it has found a place for.
void add_key_edits(const ir::Asset& asset, std::span<NewKey> keys, EditsByFile& edits);

}  // namespace cine::cli
