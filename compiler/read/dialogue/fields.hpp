#pragma once

#include "compiler/read/schema_names.hpp"

namespace cine::read::dialogue {

extern const Table kDialogue;
extern const Type kAction;

// These are ordinary texts and names to the decoder. Tools know them by their addresses.
extern const Type kCondition;
extern const Type kExpression;
extern const Type kShownText;  ///< It may hold markup.
extern const Type kAssetId;

/// Its variants are in the order of `wire::CameraOp`.
extern const Type kCameraOp;

}  // namespace cine::read::dialogue
