#pragma once

#include "cli/preview/engine/library.hpp"
#include "compiler/base/json_writer.hpp"

namespace cine::cli::preview {

/// Shows a rig's stand-ins through one of its cameras. The request is a `ViewRequest` of
/// page/requests.d.ts, and the members of a `View` are written into an open object.
void write_rig_view(const Json& request, const Library& library, JsonWriter& json);

}  // namespace cine::cli::preview
