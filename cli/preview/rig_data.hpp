#pragma once

#include "compiler/base/json_writer.hpp"
#include "compiler/ir/asset.hpp"

namespace cine::cli::preview {

/// The members of an open object for a rig or a track that can play: what each camera sees of the
/// stand-ins, and the scenery.
void write_rig(const ir::Asset& asset, const LineIndex& lines, JsonWriter& json);

}  // namespace cine::cli::preview
