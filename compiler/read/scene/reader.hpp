#pragma once

#include "compiler/ir/asset.hpp"
#include "compiler/source/diagnostic.hpp"
#include "compiler/syntax/tree.hpp"

namespace cine::read {

/// A keyframe scene becomes one node, with a channel for each moving track and a cue for each key
/// of the others.
ir::Asset read_scene(syntax::Document& document, std::string_view default_id, Reporter& report);

}  // namespace cine::read
