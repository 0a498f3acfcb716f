#pragma once

#include "compiler/diagnostics/diagnostic.hpp"
#include "compiler/ir/asset.hpp"
#include "compiler/syntax/tree.hpp"

namespace cine::read {

/// A keyframe scene becomes one node, with a channel for each moving track and a cue for each key
/// of the others.
ir::Asset read_scene(const syntax::Document& document, std::string_view default_id,
                     Reporter& report);

}  // namespace cine::read
