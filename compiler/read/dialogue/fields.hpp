#pragma once

#include "compiler/read/schema_names.hpp"

namespace cine::read::dialogue {

extern const Table kDialogue;
extern const Type kAction;

/// Its variants are in the order of `wire::CameraOp`.
extern const Type kCameraOp;

}  // namespace cine::read::dialogue
