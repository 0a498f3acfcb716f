#pragma once

#include "cli/preview/engine/playthrough.hpp"
#include "compiler/base/json_writer.hpp"

// What there is to draw, as JSON in the shapes of page/requests.d.ts.

namespace cine::cli::preview {

void write_frame(const Playthrough& playthrough, JsonWriter& json);

void write_camera(const cine_camera& camera, double ortho_size, JsonWriter& json);

/// Writes the six cameras that coverage chooses from, for the present poses of speaker and
/// listener. The list is empty without a director.
void write_candidates(const cine_director* director, const cine_who& speaker,
                      const cine_who& listener, JsonWriter& json);

}  // namespace cine::cli::preview
