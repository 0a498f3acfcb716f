#pragma once

#include "compiler/ir/asset_builder.hpp"
#include "compiler/read/schema_names.hpp"

// The actions that name no speaker and no variable. Yarn's `cine:` commands share them.

namespace cine::read::dialogue {

/// `fields` is a variant of `kAction`. Returns none if it is not one of these actions.
std::optional<ir::Action> read_plain_action(const Record& fields, Decoder& decoder,
                                            ir::AssetBuilder& builder);

/// `order` is a variant of `kCameraOp`.
wire::Camera read_camera_order(const Record& order, Decoder& decoder, ir::AssetBuilder& builder);

}  // namespace cine::read::dialogue
