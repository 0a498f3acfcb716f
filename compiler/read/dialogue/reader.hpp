#pragma once

#include "compiler/diagnostics/diagnostic.hpp"
#include "compiler/ir/asset.hpp"
#include "compiler/syntax/tree.hpp"

namespace cine::read {

/// Each written node becomes the node of the same index, even if it is faulty. With `staging`, one
/// more follows for each entry.
ir::Asset read_dialogue(const syntax::Document& document, std::string_view default_id,
                        Reporter& report);

}  // namespace cine::read
